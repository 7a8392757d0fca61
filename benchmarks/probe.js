// Runs in the page under test, the same for the baseline and the stage. It records when input
// arrives, and when a changed chart or table has been painted.

window.probe = { inputs: [], paints: [], lookAhead: true, asking: 0, answered: 0 };

// With look-ahead off, the stage gets the answer that a busy server gives.
const realFetch = fetch;
window.fetch = async (url, options) => {
  if (!String(url).endsWith("/ahead")) return realFetch(url, options);
  if (!probe.lookAhead) return new Response("[]");
  probe.asking += 1;
  try {
    return new Response(await (await realFetch(url, options)).text());
  } finally {
    probe.asking -= 1;
    probe.answered = performance.now();
  }
};

function picture() {
  const marks = document.querySelectorAll(".js-plotly-plot :is(.scatterlayer path, .imagelayer image)");
  const drawn = Array.from(marks, (m) => m.getAttribute("d") + m.getAttribute("transform") + m.href?.baseVal);
  const written = document.querySelectorAll(".stage-sheet, .scatterlayer .text");
  return drawn.join() + Array.from(written, (part) => part.textContent);
}

let waiting = false;
let last = "";

// A message posted during an animation frame is delivered once that frame has been painted.
function afterPaint() {
  const channel = new MessageChannel();
  channel.port1.onmessage = () => {
    const [time, now] = [performance.now(), picture()];
    if (now !== last) probe.paints.push(time);
    last = now;
  };
  channel.port2.postMessage(null);
  waiting = false;
}

new MutationObserver((changes) => {
  if (waiting || !changes.some(({ target }) => target.closest?.(".js-plotly-plot, .stage-sheet"))) return;
  waiting = true;
  requestAnimationFrame(afterPaint);
}).observe(document, { subtree: true, childList: true, attributes: true });

for (const type of ["keydown", "pointermove"]) {
  addEventListener(type, (event) => probe.inputs.push(event.timeStamp), { capture: true });
}

const nextFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
const isBusy = () => document.querySelector('[data-stage][aria-busy="true"]');

// What was recorded since the last call, once the stage has nothing left to draw.
probe.finished = async () => {
  while (isBusy()) await nextFrame();
  await nextFrame();
  return [probe.inputs.splice(0), probe.paints.splice(0)];
};

// One move in every frame, as a browser delivers a real drag. Returns the paints a second, up to the last.
probe.drag = async (selector, places) => {
  const target = document.querySelector(selector);
  await probe.finished();
  const start = performance.now();
  for (const place of places) {
    if (Array.isArray(place)) {
      target.dispatchEvent(new PointerEvent("pointermove", { clientX: place[0], clientY: place[1], buttons: 1 }));
    } else {
      target.value = place;
      target.dispatchEvent(new Event("input", { bubbles: true }));
    }
    await nextFrame();
  }
  const released = performance.now();
  const [, paints] = await probe.finished();
  return (1000 * paints.length) / (Math.max(released, ...paints) - start);
};

// The ms from a slider's getting the focus to the last of its frames.
probe.framesIn = async (selector) => {
  const start = performance.now();
  document.querySelector(selector).focus();
  do await new Promise((resolve) => setTimeout(resolve, 40));
  while (probe.asking || performance.now() - probe.answered < 20);
  return Math.max(0, probe.answered - start);
};

// The ms from an action to the paint that completes its picture.
async function timed(act, isThere = () => true) {
  await probe.finished();
  const start = performance.now();
  act();
  do await nextFrame();
  while (isBusy() || !isThere());
  const done = performance.now();
  const [, paints] = await probe.finished();
  return Math.max(done, ...paints) - start;
}

probe.click = (selector) => timed(() => document.querySelector(selector)?.click());

// Gives a menu, a row of buttons, a switch, a list or a box of lines these values.
probe.choose = (name, texts) =>
  timed(() => {
    const fields = [...document.querySelectorAll(`[data-stage] [name="${name}"]`)];
    const [first] = fields;
    if (first.type === "button") return fields.find(({ value }) => value === texts[0]).click();
    for (const field of fields) {
      if (field.type === "checkbox") field.checked = texts.includes(field.hasAttribute("value") ? field.value : "1");
      else field.value = texts.join("\n");
    }
    if (first.type === "textarea") first.parentNode.querySelector("button").click();
    else first.dispatchEvent(new Event("change"));
  });

// Follows a link as the course map does.
probe.go = (link) =>
  timed(
    () => {
      history.pushState({}, "", `/${link}`);
      dispatchEvent(new PopStateEvent("popstate"));
    },
    () => document.querySelector(`[data-stage="${link.split("?")[0]}"][aria-busy="false"]`),
  );
