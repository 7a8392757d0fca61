// Draws one Plotly figure. When only numbers have changed, it moves just the marks that did.

import { el } from "./dom.js";
import { Gestures } from "./gestures.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, doubleClick: false, showTips: false };
const AT_ONCE = { mode: "immediate", transition: { duration: 0 }, frame: { duration: 0, redraw: false } };

let loading;

export function loadPlotly(src) {
  loading ??= new Promise((load, reject) => {
    const error = () => {
      loading = null;
      reject(new Error("The charts could not be loaded. Reload the page."));
    };
    document.head.append(el("script", { src, load, error }));
  });
  return loading;
}

// Everything about a figure but its numbers.
function structure({ data, layout }) {
  const marks = data.map(({ x, y, text, ...style }) => style);
  return JSON.stringify([marks, layout], (key, value) => (key === "source" ? "" : value));
}

function same(a = [], b = []) {
  return a.length === b.length && a.every((value, i) => value === b[i]);
}

export class Chart {
  constructor(stage) {
    this.stage = stage;
    this.plot = el("div", { class: "stage-plot" });
    this.node = el("div", { class: "stage-chart" }, this.plot);
    this.gestures = new Gestures(this, stage);
    this.resizes = new ResizeObserver(([{ contentRect }]) => {
      const size = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
      const changed = size.width !== this.size?.width || size.height !== this.size?.height;
      this.size = size;
      if (changed && this.panel && size.width) this.update(this.panel);
    });
    this.resizes.observe(this.node);
  }

  async update(panel) {
    if (!this.size) {
      const { width, height } = this.node.getBoundingClientRect();
      this.size = { width: Math.floor(width), height: Math.floor(height) };
    }
    const { figure } = panel;
    const before = this.panel?.figure;
    const form = JSON.stringify([this.size, this.stage.dark]) + structure(figure);
    const rebuilt = form !== this.form;
    Object.assign(this, { panel, form });
    await (rebuilt ? this.rebuild(figure) : this.move(figure, before));
    if (this.panel === panel) this.gestures.update(panel);
  }

  // Plotly writes into what it is given, and frames are kept, so it gets a copy.
  rebuild(figure) {
    const themed = (key, value) => (key.endsWith("color") ? this.stage.color(value) : value);
    const { data, layout } = JSON.parse(JSON.stringify(figure, themed));
    return Plotly.react(this.plot, data, { ...layout, ...this.size }, CONFIG);
  }

  move({ data, layout }, before) {
    const source = layout.images?.[0].source;
    if (source !== before.layout.images?.[0].source) {
      this.plot.layout.images[0].source = source;
      this.plot.querySelector(".imagelayer image").setAttributeNS("http://www.w3.org/1999/xlink", "href", source);
    }
    const moved = (i) => ["x", "y", "text"].some((key) => !same(data[i][key], before.data[i][key]));
    const traces = [...data.keys()].filter(moved);
    if (!traces.length) return;
    const numbers = traces.map((i) => data[i]).map(({ x, y, text }) => (text ? { x, y, text } : { x, y }));
    Plotly.animate(this.plot, { data: numbers, traces }, AT_ONCE).catch(() => {}); // rejects when overtaken
  }

  // Plotly's own axes convert between data and pixels.
  get axes() {
    const { xaxis, yaxis } = this.plot._fullLayout;
    return [xaxis, yaxis];
  }

  toPixels(x, y) {
    return this.axes.map((axis, i) => axis._offset + axis.c2p([x, y][i]));
  }

  toData(pixels) {
    const { reach, decimals } = this.panel;
    const [x, y] = this.axes.map((axis, i) => {
      const [low, high] = reach[i];
      const unit = 10 ** -decimals[i]; // so that rounding stays inside the chart
      const value = Math.min(Math.max(axis.p2c(pixels[i] - axis._offset), low + unit), high - unit);
      return Number(value.toFixed(Math.max(0, decimals[i])));
    });
    return { x, y };
  }

  holds(pixels) {
    return this.axes.every((axis, i) => pixels[i] >= axis._offset && pixels[i] <= axis._offset + axis._length);
  }

  close() {
    this.resizes.disconnect();
    this.panel = null;
    Plotly.purge(this.plot);
  }
}
