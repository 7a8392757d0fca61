// The keyboard's pointer, on a chart with points to edit or a brush. It sends the same gestures as the mouse.

import { ARROWS, el } from "./dom.js";
import { inTurn, PRESSES, stride } from "./keys.js";

const REACH = 6; // pixels within which the cursor is on a point
const DELETES = ["Delete", "Backspace"];
const JUMPS = { n: 1, N: 1, p: -1, P: -1 };
const KEYS = {
  points: "Arrow keys move · N, P: next, previous point · Enter adds, picks up or drops · Delete removes",
  brush: "Arrow keys move · Enter clicks · Space starts and ends a stroke",
  both: "Arrow keys move · N, P: next, previous point · Enter clicks, picks up or drops · Space: a stroke",
};

export class Cursor {
  constructor(gestures) {
    Object.assign(this, { gestures, chart: gestures.chart, stage: gestures.stage });
    const act = inTurn((event) => this.act(event));
    const ours = ({ key, ctrlKey, metaKey }) =>
      !ctrlKey && !metaKey && (ARROWS[key] || JUMPS[key] || [...PRESSES, ...DELETES, "Escape"].includes(key));
    this.node = el("div", {
      class: "stage-cursor",
      role: "application", // so that a screen reader passes the keys on
      tabindex: 0,
      hidden: "",
      keydown: (event) => ours(event) && act(event),
      keyup: (event) => PRESSES.includes(event.key) && act(event),
      focus: () => this.show(),
      blur: () => this.letGo(),
    });
  }

  update({ title, points, brush, cell }) {
    this.node.hidden = !(points || brush);
    if (this.stage.action.query) this.press = null; // what was held belongs to another picture
    if (this.node.hidden) return;
    this.node.ariaLabel = `Cursor on ${title}`;
    this.node.ariaDescription = KEYS[points ? (brush ? "both" : "points") : "brush"];
    if (String(cell) !== String(this.cell)) this.place = null;
    this.cell = cell;
    if (!this.place || this.node === document.activeElement) this.show();
  }

  // The cursor keeps its place in the data's units, so it stays on a point when the axes move.
  get pixels() {
    const kept = this.place && this.chart.toPixels(this.place.x, this.place.y);
    return kept && this.chart.holds(kept) ? kept : this.middle();
  }

  middle() {
    const { axes, panel } = this.chart;
    if (!this.cell) return axes.map((axis) => axis._offset + axis._length / 2);
    return this.chart.toPixels(
      ...this.cell.map((at, i) => at + Math.round((panel.reach[i][0] + panel.reach[i][1]) / 2 - at)),
    );
  }

  get target() {
    return this.press?.target ?? this.gestures.targetAt(this.pixels, REACH);
  }

  show() {
    const [x, y] = this.pixels;
    this.place ??= this.chart.converter()([x, y]);
    this.node.style.translate = `${x}px ${y}px`;
    this.node.dataset.state = this.press ? "holding" : this.target?.name === "move" ? "on a point" : "";
  }

  async act(event) {
    const { key, type, repeat } = event;
    if (!this.press) await this.stage.frames.running; // the points may be about to change
    if (!this.chart.panel || this.node.hidden) return;
    if (type === "keyup") this.lift(key);
    else if (ARROWS[key]) this.step(event);
    else if (JUMPS[key]) this.jump(JUMPS[key]);
    else if (repeat) return;
    else if (this.press && !DELETES.includes(key)) this.letGo();
    else if (PRESSES.includes(key)) this.take();
    else if (DELETES.includes(key)) this.remove();
    this.show();
    const { x, y } = this.chart.converter()(this.pixels);
    this.stage.voice.say("place", `At ${x}, ${y} ${this.node.dataset.state}`);
  }

  step(event) {
    const by = stride(
      event,
      this.cell?.map((_, i) => Math.abs(this.chart.axes[i].c2p(1) - this.chart.axes[i].c2p(0))),
    );
    const to = (this.press?.at ?? this.pixels).map((at, i) => at + by[i]);
    if (this.cell && !this.chart.holds(to)) return;
    this.place = (this.press?.toData ?? this.chart.converter())(to);
    if (!this.press) return;
    Object.assign(this.press, { at: this.chart.holds(to) ? to : this.press.at, moved: true });
    this.gestures.carry({ ...this.press, at: to }, true);
  }

  // To the next point in sight, from left to right and then round again.
  jump(way) {
    const { points } = this.gestures;
    if (!points || this.press) return;
    const inOrder = (a, b) => way * (a.x - b.x || a.y - b.y);
    const all = points.rows.map((_, i) => ({ x: points.x[i], y: points.y[i] }));
    const seen = all.filter(({ x, y }) => this.chart.holds(this.chart.toPixels(x, y))).sort(inOrder);
    this.place = seen.find((point) => inOrder(point, this.place) > 0) ?? seen[0] ?? this.place;
  }

  take() {
    const [{ target, pixels: at }, toData] = [this, this.chart.converter()];
    if (!target) return this.gestures.points && this.stage.send({ gesture: { name: "add", ...toData(at) } });
    this.press = { target, at, toData, drag: {} };
    if (target.stroke) this.gestures.carry(this.press, true);
  }

  // A key may be held down for a drag, like a mouse button. After a tap, the cursor holds on until the next.
  lift(key) {
    if (this.press?.moved || (this.press?.target.stroke && key === "Enter")) this.letGo();
  }

  letGo() {
    const { press } = this;
    this.press = null;
    if (this.chart.panel && (press?.moved || press?.target.stroke)) this.gestures.carry(press, false);
  }

  remove() {
    const { target, press } = this;
    if (target?.name !== "move") return;
    this.press = null;
    this.stage.send({ gesture: { name: "delete", row: target.row }, drag: press?.drag });
  }
}
