// Runs in the page under test, the same for the baseline and the stage. It records when input
// arrives, and when a changed chart has been painted.

window.probe = { inputs: [], paints: [] };

function picture() {
  const marks = document.querySelectorAll(".js-plotly-plot :is(.scatterlayer path, .imagelayer image)");
  return Array.from(marks, (m) => m.getAttribute("d") + m.getAttribute("transform") + m.href?.baseVal).join();
}

let waiting = false;
let last = "";

// A message posted during an animation frame is delivered once that frame has been painted.
function afterPaint() {
  const now = picture();
  const channel = new MessageChannel();
  channel.port1.onmessage = () => probe.paints.push(performance.now());
  if (now !== last) channel.port2.postMessage(null);
  last = now;
  waiting = false;
}

new MutationObserver((changes) => {
  if (waiting || !changes.some(({ target }) => target.closest?.(".js-plotly-plot"))) return;
  waiting = true;
  requestAnimationFrame(afterPaint);
}).observe(document, { subtree: true, childList: true, attributes: true });

for (const type of ["keydown", "pointermove"]) {
  addEventListener(type, (event) => probe.inputs.push(event.timeStamp), { capture: true });
}
