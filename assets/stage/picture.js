// A chart as a picture that stands alone on a slide. The stage's own Chart draws it, out of sight, at a slide's size.

import { Chart } from "./chart.js";
import { el } from "./dom.js";

const FONT = "Arial, Helvetica, sans-serif"; // on every computer, or with a twin of the same widths
const SLIDE = { width: 960, height: 540 };
const NARROWEST = 540; // for a chart whose true shape leaves room to spare
const LOWEST = 300; // for the chart itself, under however many words
const STRIP = { share: 0.25, height: 170 }; // a chart with less of its column than this stays low
const MARGIN = 22;
const SCALE = 1.2; // type and marks, against the screen
const DENSITY = 2; // pixels to a unit of the SVG
const TITLE = { size: 26, weight: 700, opacity: 1 };
const NOTE = { size: 14, weight: 400, opacity: 0.75 };
const LEADING = 1.3;
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// SVG does not wrap text. A word longer than a line is broken anywhere.
function wrap(text, { size, weight }, width) {
  const pen = Object.assign(el("canvas").getContext("2d"), { font: `${weight} ${size}px ${FONT}` });
  const fits = (line) => pen.measureText(line.trimEnd()).width <= width;
  const lines = [];
  for (const piece of (text.match(/\S+\s*/g) ?? []).flatMap((word) => (fits(word) ? [word] : [...word]))) {
    if (lines.length && fits(lines.at(-1) + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines;
}

function paragraph(texts, style, width) {
  const { size, weight, opacity } = style;
  const lines = texts.flatMap((text) => wrap(text, style, width));
  const rows = lines.map((line, i) => svg("text", { y: size * (1 + i * LEADING) }, line));
  const node = svg("g", { "font-size": size, "font-weight": weight, "fill-opacity": opacity }, ...rows);
  return { node, height: Math.ceil(lines.length * size * LEADING) };
}

function handleMark([cx, cy], color, paper) {
  const disk = (radius, fill, opacity = 1) => svg("circle", { cx, cy, r: radius * SCALE, fill, opacity });
  return svg("g", { class: "handle" }, disk(14.5, color, 0.22), disk(9.5, color), disk(4.5, paper));
}

// Plotly's drawing, with what the stage's style sheet and handles add to it written in.
function copyOf(chart, paper) {
  const layers = [...chart.plot.querySelectorAll(".main-svg > *")].map((layer) => layer.cloneNode(true));
  const { stage, panel } = chart;
  const handles = panel.handles.map(({ x, y, color }) => handleMark(chart.toPixels(x, y), stage.color(color), paper));
  const node = svg("g", {}, ...layers, ...handles);
  for (const unseen of node.querySelectorAll(".draglayer, .legendtoggle, .scrollbar")) unseen.remove();
  for (const label of node.querySelectorAll(".textpoint text")) {
    const halo = label.cloneNode(true); // slide programs do not know paint-order
    Object.assign(halo.style, { stroke: paper, strokeWidth: "4px", strokeLinejoin: "round" });
    label.before(halo);
  }
  for (const image of panel.crisp ? node.querySelectorAll("image") : []) {
    image.setAttribute("image-rendering", "optimizeSpeed");
    image.style.imageRendering = "pixelated";
  }
  return node;
}

// The drawing, and how much of its width the axes leave unused.
async function drawn(stage, panel, [width, height], paper) {
  const chart = new Chart(Object.create(stage, { scale: { value: SCALE }, action: { value: {} } }));
  const { data, layout } = panel.figure;
  chart.node.style.cssText = `position: fixed; left: -9999px; top: 0; width: ${width}px; height: ${height}px`;
  document.body.append(chart.node);
  try {
    await chart.update({ ...panel, figure: { data, layout: { ...layout, font: { ...layout.font, family: FONT } } } });
    const [[left, right], [xaxis]] = [chart.axes[0].domain, chart.axes];
    return { node: copyOf(chart, paper), spare: Math.floor(xaxis._length / (right - left) - xaxis._length) };
  } finally {
    chart.close();
    chart.node.remove();
  }
}

async function slideOf(stage, panel, width = SLIDE.width) {
  const style = getComputedStyle(stage.root);
  const [ink, paper] = [style.color, style.getPropertyValue("--st-background-color")];
  const room = width - 2 * MARGIN;
  const [title, note] = [paragraph([panel.title], TITLE, room), paragraph(panel.notes, NOTE, room)];
  const rest = 2 * MARGIN + title.height + note.height;
  const height = panel.share < STRIP.share ? rest + STRIP.height : Math.max(SLIDE.height, rest + LOWEST);
  const chart = await drawn(stage, panel, [room, height - rest], paper);
  const narrower = Math.max(NARROWEST, width - chart.spare);
  if (width === SLIDE.width && narrower < width) return slideOf(stage, panel, narrower);

  const at = (y, { node }) => svg("g", { transform: `translate(${MARGIN},${y})` }, node);
  const size = { width: width * DENSITY, height: height * DENSITY, viewBox: `0 0 ${width} ${height}` };
  return svg(
    "svg",
    { ...size, "font-family": FONT, fill: ink },
    svg("title", {}, panel.title),
    svg("rect", { width, height, fill: paper }),
    at(MARGIN - 4, title),
    at(MARGIN + title.height, chart),
    at(height - MARGIN - note.height + 6, note),
  );
}

export async function asSvg(stage, panel) {
  const markup = new XMLSerializer().serializeToString(await slideOf(stage, panel));
  return new Blob([markup.replace(NOT_XML, "\ufffd")], { type: "image/svg+xml" });
}

export async function asPng(stage, panel) {
  const image = el("img", { src: URL.createObjectURL(await asSvg(stage, panel)) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = el("canvas", { width: image.naturalWidth, height: image.naturalHeight });
  canvas.getContext("2d").drawImage(image, 0, 0);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
}
