// Runs in the page under test, the same for the baseline and the stage. It records when input
// arrives, and when a changed chart or table has been painted.

window.probe = { inputs: [], paints: [], lookAhead: true };

// With look-ahead off, the stage gets the answer that a busy server gives.
const realFetch = fetch;
window.fetch = async (url, options) =>
  !probe.lookAhead && String(url).endsWith("/ahead") ? new Response("[]") : realFetch(url, options);

function picture() {
  const marks = document.querySelectorAll(".js-plotly-plot :is(.scatterlayer path, .imagelayer image)");
  const drawn = Array.from(marks, (m) => m.getAttribute("d") + m.getAttribute("transform") + m.href?.baseVal);
  return drawn.join() + Array.from(document.querySelectorAll(".stage-sheet"), (sheet) => sheet.textContent);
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

// What was recorded, once the stage has nothing left to draw.
probe.finished = async () => {
  while (document.querySelector('[data-stage][aria-busy="true"]')) await nextFrame();
  await nextFrame();
  return [probe.inputs, probe.paints];
};

// One move in every frame, as a browser delivers a real drag. Returns the paints a second, up to the last.
probe.drag = async (kind, selector, places) => {
  const target = document.querySelector(selector);
  await nextFrame();
  const start = performance.now();
  probe.paints.length = 0;
  for (const place of places) {
    if (kind !== "point") {
      target.value = place;
      target.dispatchEvent(new Event("input", { bubbles: true }));
    } else {
      target.dispatchEvent(new PointerEvent("pointermove", { clientX: place[0], clientY: place[1], buttons: 1 }));
    }
    await nextFrame();
  }
  const released = performance.now();
  await probe.finished();
  return (1000 * probe.paints.length) / (Math.max(released, ...probe.paints) - start);
};
