// Draws one Plotly figure. When only numbers have changed, it moves just the marks that did.

import { el } from "./dom.js";
import { Gestures } from "./gestures.js";
import { isReadable, moveMark, specimen } from "./marks.js";
import { magnified } from "./present.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, doubleClick: false, showTips: false };

// The page's head asks for Plotly: see ui/head.py.
async function plotlyLoaded() {
  if (!window.Plotly && document.readyState !== "complete")
    await new Promise((resolve) => {
      for (const source of [window, document.getElementById("plotly")]) source.addEventListener("load", resolve);
    });
  if (!window.Plotly) throw new Error("The charts could not be loaded. Reload the page.");
}

const wholeSize = ({ width, height }) => ({ width: Math.floor(width), height: Math.floor(height) });

// What a mark holds for each of its points.
function content({ x, y, text, marker }) {
  return [x, y, text, marker?.color].filter(Array.isArray);
}

// Everything about a figure but its marks' content and its picture.
function structure({ data, layout }) {
  const marks = JSON.stringify(data, (key, value) => (key && Array.isArray(value) ? [] : value));
  return marks + JSON.stringify(layout, (key, value) => (key === "source" ? "" : value));
}

function same(mark, other) {
  const theirs = content(other);
  return content(mark).every((a, j) => a.length === theirs[j].length && a.every((value, i) => value === theirs[j][i]));
}

export class Chart {
  constructor(stage) {
    this.stage = stage;
    this.plot = el("div", { class: "stage-plot", role: "img" });
    this.node = el("div", { class: "stage-chart", pointermove: (event) => this.prepareHover(event) }, this.plot);
    this.gestures = new Gestures(this, stage);
    this.resizes = new ResizeObserver(([{ contentRect }]) => {
      this.size = wholeSize(contentRect);
      if (this.panel && this.size.width && !this.fits()) this.update(this.panel);
    });
    this.resizes.observe(this.node);
  }

  fits() {
    return this.drawn?.width === this.size.width && this.drawn.height === this.size.height;
  }

  // Axes that follow the data hold still until a dragged point is let go. A shading ties them to the frame.
  steadied(panel) {
    const { layout } = this.panel?.figure ?? {};
    const hold = this.stage.action.gesture?.held && layout && !layout.images && !panel.figure.layout.images;
    return hold ? { ...panel, reach: this.panel.reach, figure: { ...panel.figure, layout } } : panel;
  }

  async update(sent) {
    await plotlyLoaded(); // by then the other panels have also taken their room
    if (this.closed) return;
    const panel = this.steadied(sent);
    const before = this.panel?.figure;
    const form = JSON.stringify([this.stage.dark, this.stage.scale]) + structure(panel.figure);
    if (form !== this.form) this.size = wholeSize(this.node.getBoundingClientRect());
    const alike = form === this.form && this.fits();
    Object.assign(this, { panel, form });
    this.plot.ariaLabel = panel.veiled ? panel.title : panel.alt;
    this.node.classList.toggle("stage-crisp", panel.crisp);
    if (!(alike && this.move(panel.figure, before))) await this.rebuild();
    if (this.panel === panel) this.gestures.update(panel);
  }

  // Plotly writes into what it is given, and frames are kept, so it gets a copy.
  async rebuild() {
    const themed = (key, value) => {
      if (key === "textfont") return { ...value, color: this.stage.ink(value.color) };
      if (key.endsWith("color") && !Array.isArray(value)) return this.stage.color(value);
      return magnified(key, value, this.stage.scale);
    };
    const { figure, reach } = this.panel;
    const specimens = figure.data.map((mark) => specimen(mark, reach));
    const { data, layout } = JSON.parse(JSON.stringify({ ...figure, data: specimens }, themed));
    const marks = data.map((mark, i) => ({ ...mark, uid: `mark${i}` }));
    this.moved = false;
    this.plot.querySelector(".scatterlayer")?.replaceChildren();
    const draw = this.drawn?.width === this.size.width ? Plotly.react : Plotly.newPlot; // react keeps an old legend's room
    this.drawn = this.size;
    this.plot.removeAllListeners?.("plotly_afterplot");
    await draw(this.plot, marks, { ...layout, ...this.size }, CONFIG);
    if (this.closed) return;
    this.putAll();
    this.plot.on("plotly_afterplot", () => this.putAll()); // Plotly draws again by itself when a font arrives
  }

  putAll() {
    for (const [i, mark] of this.panel.figure.data.entries()) if (this.moved || !isReadable(mark)) this.put(mark, i);
  }

  put(mark, i) {
    Object.assign(this.plot.data[i], { x: mark.x, y: mark.y });
    return moveMark(this.plot.querySelector(`.scatterlayer .tracemark${i}`), mark, this.axes);
  }

  // Returns false if some mark could not be moved.
  move({ data, layout }, before) {
    const source = layout.images?.[0].source;
    if (source !== before.layout.images?.[0].source) {
      this.plot.layout.images[0].source = source;
      this.plot.querySelector(".imagelayer image").setAttributeNS("http://www.w3.org/1999/xlink", "href", source);
    }
    return data.every((mark, i) => {
      if (same(mark, before.data[i])) return true;
      this.moved ||= isReadable(mark);
      return this.put(mark, i);
    });
  }

  // Plotly's hover labels know only what Plotly itself drew.
  prepareHover({ buttons }) {
    if (this.moved && this.panel && !buttons) this.rebuild();
  }

  // Plotly's own axes convert between data and pixels.
  get axes() {
    const { xaxis, yaxis } = this.plot._fullLayout;
    return [xaxis, yaxis];
  }

  toPixels(x, y) {
    return this.axes.map((axis, i) => axis._offset + axis.c2p([x, y][i]));
  }

  // Pixels to data, on the axes as they are now. A drag keeps one, even if it moves the axes.
  converter() {
    const [axes, { reach, decimals }] = [this.axes, this.panel];
    return (pixels) => {
      const [x, y] = axes.map((axis, i) => {
        const [low, high] = reach[i];
        const unit = 10 ** -decimals[i]; // so that rounding stays inside the chart
        const value = Math.min(Math.max(axis.p2c(pixels[i] - axis._offset), low + unit), high - unit);
        return Number(value.toFixed(Math.max(0, decimals[i])));
      });
      return { x, y };
    };
  }

  holds(pixels) {
    return this.axes.every((axis, i) => pixels[i] >= axis._offset && pixels[i] <= axis._offset + axis._length);
  }

  close() {
    this.resizes.disconnect();
    Object.assign(this, { closed: true, panel: null });
    if (this.drawn) Plotly.purge(this.plot);
  }
}
