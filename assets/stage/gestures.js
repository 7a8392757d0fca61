// Turns mouse, touch and keys on a chart into gestures. Python decides what each one does.

import { ARROWS, el, Parts } from "./dom.js";

const REACH = { mouse: 11, touch: 22 }; // pixels within which a point is hit
const SLOP = 4; // pixels of travel that make a press a drag
const LONGEST = 2000; // places in a stroke
const DOUBLE = 450; // ms between the halves of a double click or tap

// These gestures are sent once more when the hand lets go.
const isHeld = ({ name, stroke }) => name === "move" || Boolean(stroke);

export class Gestures {
  constructor(chart, stage) {
    Object.assign(this, { chart, stage });
    const layer = el("div", { class: "stage-handles" });
    this.handles = new Parts(
      layer,
      (handle) => handle.name,
      (handle) => this.makeHandle(handle),
    );
    const { node } = chart;
    node.append(layer);
    node.addEventListener("pointerdown", (event) => this.down(event));
    node.addEventListener("pointermove", (event) => this.move(event));
    // Where a browser has it, this comes at once, while pointermove waits for the next frame.
    node.addEventListener("pointerrawupdate", (event) => this.press && this.move(event));
    node.addEventListener("pointerup", (event) => this.up(event));
    node.addEventListener("pointercancel", () => this.end());
    // A finger that lands on a point drags it; anywhere else it may scroll the page.
    const claim = (event) => this.press?.target && event.preventDefault();
    node.addEventListener("touchstart", claim, { passive: false, capture: true });
  }

  update({ handles, points, brush }) {
    Object.assign(this, { points, brush });
    this.handles.update(handles);
  }

  makeHandle({ name }) {
    let pixels;
    const keydown = (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      const to = pixels.map((at, i) => at + arrow[i] * (event.shiftKey ? 40 : 8));
      this.stage.send({ gesture: { name, ...this.chart.converter()(to) } });
    };
    const node = el("button", { type: "button", "data-handle": name, keydown });
    return {
      node,
      update: ({ label, x, y, color }) => {
        pixels = this.chart.toPixels(x, y);
        node.ariaLabel = node.title = label;
        node.style.color = this.stage.color(color);
        node.style.translate = `${pixels[0]}px ${pixels[1]}px`;
      },
    };
  }

  pixels({ clientX, clientY }) {
    const { left, top } = this.chart.node.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  // The gesture that dragging from here would send, if any.
  targetOf(event) {
    if (event.target.dataset?.handle) return { name: event.target.dataset.handle };
    const [px, py] = this.pixels(event);
    let best = null;
    let least = REACH[event.pointerType] ?? REACH.mouse;
    this.points?.rows.forEach((row, i) => {
      const [x, y] = this.chart.toPixels(this.points.x[i], this.points.y[i]);
      const distance = Math.hypot(x - px, y - py);
      if (distance <= least) [best, least] = [{ name: "move", row }, distance];
    });
    return best ?? (this.brush && this.chart.holds([px, py]) ? { name: this.brush, stroke: [] } : null);
  }

  down(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    const target = this.targetOf(event);
    if (!target && !this.points) return;
    this.press = { target, from: this.pixels(event), drag: null, toData: this.chart.converter() };
    this.chart.node.setPointerCapture(event.pointerId);
    event.preventDefault(); // or Plotly would cover the page with a drag layer of its own
    if (event.target.dataset?.handle) event.target.focus({ preventScroll: true });
    if (target?.stroke) this.carry(Object.assign(this.press, { at: this.press.from, drag: {} }), true);
  }

  move(event) {
    const { press } = this;
    if (!press) {
      if (this.points || this.brush)
        this.chart.node.dataset.over = this.targetOf(event)?.name === "move" ? "point" : "canvas";
      else delete this.chart.node.dataset.over;
      return;
    }
    const at = this.pixels(event);
    if (Math.hypot(at[0] - press.from[0], at[1] - press.from[1]) > SLOP) press.drag ??= {};
    if (press.drag && press.target && String(at) !== String(press.at)) {
      press.at = at;
      this.carry(press, isHeld(press.target));
    }
  }

  carry({ target, toData, at, drag }, held) {
    const { x, y } = toData(at);
    if (held && target.stroke?.length < LONGEST) target.stroke = [...target.stroke, [x, y]];
    this.stage.send({ gesture: { ...target, x, y, held }, drag });
  }

  up(event) {
    const { press, lastTap } = this;
    this.end();
    if (!press || press.drag) return;
    const row = press.target?.row;
    if (row !== undefined && row === lastTap?.row && event.timeStamp - lastTap.time < DOUBLE) {
      this.stage.send({ gesture: { name: "delete", row } });
    } else if (row !== undefined) {
      this.lastTap = { row, time: event.timeStamp };
    } else if (!press.target && this.chart.holds(press.from)) {
      this.stage.send({ gesture: { name: "add", ...press.toData(press.from) } });
    }
  }

  end() {
    if (this.press?.at && isHeld(this.press.target)) this.carry(this.press, false);
    this.press = this.lastTap = null;
  }
}
