// Turns mouse and touch on a chart into gestures. Python decides what each one does.

import { Cursor } from "./cursor.js";
import { el, Parts } from "./dom.js";
import { makeHandle } from "./handle.js";

const REACH = { mouse: 11, touch: 22 }; // pixels within which a point is hit
const SLOP = 4; // pixels of travel that make a press a drag
const LONGEST = 2000; // places in a stroke
const DOUBLE = 450; // ms between the halves of a double click or tap
const REST = 220; // ms after which a resting finger no longer scrolls the page
const CROWD = 60; // points that leave a finger no room to scroll between them
const STACKED = matchMedia("(width < 900px)"); // as in phone.css

// These gestures are sent once more when the hand lets go.
const isHeld = ({ name, stroke }) => name === "move" || Boolean(stroke);

export class Gestures {
  constructor(chart, stage) {
    Object.assign(this, { chart, stage });
    const layer = el("div", { class: "stage-handles" });
    this.handles = new Parts(
      layer,
      (handle) => handle.name,
      (handle) => makeHandle(handle, chart, stage),
    );
    const { node } = chart;
    this.cursor = new Cursor(this);
    node.append(layer, this.cursor.node);
    node.addEventListener("pointerdown", (event) => this.down(event));
    node.addEventListener("pointermove", (event) => this.move(event));
    // Where a browser has it, this comes at once, while pointermove waits for the next frame.
    node.addEventListener("pointerrawupdate", (event) => this.press && this.move(event));
    node.addEventListener("pointerup", (event) => this.up(event));
    node.addEventListener("pointercancel", () => this.end());
    // A finger that has hold of something drags it; any other may scroll the page.
    const claim = (event) => this.press?.target && !this.press.waiting && event.cancelable && event.preventDefault();
    for (const touch of ["touchstart", "touchmove"])
      node.addEventListener(touch, claim, { passive: false, capture: true });
    node.addEventListener("contextmenu", (event) => this.press?.finger && event.preventDefault());
  }

  update(panel) {
    const { handles, points, brush } = panel;
    Object.assign(this, { points, brush, covered: Boolean(brush) || points?.rows.length > CROWD });
    this.chart.node.classList.toggle("stage-covered", this.covered);
    this.handles.update(handles);
    this.cursor.update(panel);
  }

  pixels({ clientX, clientY }) {
    const { left, top } = this.chart.node.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  // The gesture that dragging from here would send, if any.
  targetOf(event) {
    if (event.target.dataset?.handle) return { name: event.target.dataset.handle };
    return this.targetAt(this.pixels(event), REACH[event.pointerType] ?? REACH.mouse);
  }

  targetAt([px, py], reach) {
    let best = null;
    let least = reach;
    this.points?.rows.forEach((row, i) => {
      const [x, y] = this.chart.toPixels(this.points.x[i], this.points.y[i]);
      const distance = Math.hypot(x - px, y - py);
      if (distance <= least) [best, least] = [{ name: "move", row }, distance];
    });
    return best ?? (this.brush && this.chart.holds([px, py]) ? { name: this.brush, stroke: [] } : null);
  }

  down(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    this.cursor.letGo();
    const [target, finger, handle] = [
      this.targetOf(event),
      event.pointerType === "touch",
      event.target.dataset?.handle,
    ];
    if (!target && !this.points) return;
    const press = { target, finger, from: this.pixels(event), drag: null, toData: this.chart.converter() };
    this.press = press;
    this.chart.node.setPointerCapture(event.pointerId);
    event.preventDefault(); // or Plotly would cover the page with a drag layer of its own
    if (handle) event.target.focus({ preventScroll: true });
    // Where every touch would hit something, a finger takes hold only once it rests, taps or moves sideways.
    if (finger && !handle && this.covered && STACKED.matches)
      press.waiting = setTimeout(() => this.takeHold(press), REST);
    else this.takeHold(press);
  }

  takeHold(press) {
    clearTimeout(press.waiting);
    press.waiting = null;
    if (press.target?.stroke) this.carry(Object.assign(press, { at: press.from, drag: {} }), true);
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
    const [across, down] = at.map((pixel, i) => Math.abs(pixel - press.from[i]));
    if (Math.hypot(across, down) > SLOP * (press.waiting ? 2 : 1)) {
      if (press.waiting && down > across) return this.end();
      if (press.waiting) this.takeHold(press);
      press.drag ??= {};
    }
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
    if (press?.waiting) this.takeHold(press);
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
    clearTimeout(this.press?.waiting);
    if (this.press?.at && isHeld(this.press.target)) this.carry(this.press, false);
    this.press = this.lastTap = null;
  }
}
