// A ringed handle on a chart. Gestures drags it; here are its place and its arrow keys.

import { ARROWS, el } from "./dom.js";
import { inTurn, stride } from "./keys.js";

const KEYS = "Arrow keys move it · Shift: large steps · Alt: small";

export function makeHandle({ name }, chart, stage) {
  let pixels;

  // A handle that snaps to stops falls back from a short step. So the step doubles until something changes.
  const nudge = inTurn(async (event) => {
    await stage.frames.running;
    if (!node.isConnected) return;
    const [from, by, toData] = [pixels, stride(event), chart.converter()];
    const settings = () => JSON.stringify(stage.frame.query);
    const before = settings();
    for (let times = 1; node.isConnected && settings() === before; times *= 2) {
      const to = from.map((at, i) => at + times * by[i]);
      await stage.send({ gesture: { name, ...toData(to) } });
      if (to.some((at, i) => at < 0 || at > [chart.size.width, chart.size.height][i])) break;
    }
  });

  const keydown = (event) => ARROWS[event.key] && nudge(event);
  const node = el("button", { type: "button", "data-handle": name, "aria-description": KEYS, keydown });
  return {
    node,
    update({ label, x, y, color }) {
      pixels = chart.toPixels(x, y);
      node.ariaLabel = node.title = label;
      node.style.color = stage.color(color);
      node.style.translate = `${pixels[0]}px ${pixels[1]}px`;
    },
  };
}
