// Puts marks at their numbers, keeping Plotly's axes and styles.
//
// Plotly styles every dot, label and piece of a line by itself, and its quickest update, `animate`, recomputes the
// whole figure. So it draws only a specimen of each mark, and we set the coordinates on those SVG elements.

import { isCrowd, shared } from "./crowds.js";

// Plotly must draw all of a mark that can be read by pointing at it.
export const isReadable = (mark) => mark.hoverinfo !== "skip";

// A stroke across the chart, or one dot or label, in the mark's style.
export function specimen(mark, reach) {
  if (isReadable(mark)) return mark;
  const [x, y] = reach.map((ends) => ends.slice(0, mark.mode.includes("lines") ? 2 : 1));
  return { ...mark, x, y };
}

const round = (pixels) => Math.round(pixels * 10) / 10;

function pathThrough({ x, y }, [xaxis, yaxis], close) {
  let path = "";
  let drawing = false;
  for (let i = 0; i < x.length; i++) {
    const gap = x[i] === null || y[i] === null;
    if (!gap) path += `${drawing ? "L" : "M"}${round(xaxis.c2p(x[i]))},${round(yaxis.c2p(y[i]))}`;
    else if (drawing) path += close;
    drawing = !gap;
  }
  return drawing ? path + close : path;
}

// The pixels and the index of each point that is drawn.
function places({ x, y }, [xaxis, yaxis]) {
  const drawn = [...x.keys()].filter((i) => x[i] !== null && y[i] !== null);
  return drawn.map((i) => [round(xaxis.c2p(x[i])), round(yaxis.c2p(y[i])), i]);
}

// Each mover returns false if Plotly drew no element that it could move.

function movePath(group, selector, path) {
  const [first, ...others] = group.querySelectorAll(selector);
  for (const other of others) other.remove();
  first?.setAttribute("d", path);
  return Boolean(first) || !path;
}

// One element to each place. More are copied from the first that Plotly drew.
function moveEach(layer, at, put) {
  if (!layer) return !at.length;
  const elements = [...layer.children];
  layer.model ??= elements[0];
  if (!layer.model) return !at.length;
  for (const spare of elements.slice(at.length)) spare.remove();
  at.forEach((place, i) => {
    put(elements[i] ?? layer.appendChild(layer.model.cloneNode(true)), place);
  });
  return true;
}

function movePoints(group, at, { color }) {
  return moveEach(group.querySelector(".points"), at, (point, [x, y, i]) => {
    const transform = `translate(${x},${y})`;
    if (point.getAttribute("transform") !== transform) point.setAttribute("transform", transform);
    if (Array.isArray(color)) point.style.fill = color[i];
  });
}

function moveCrowd(group, at) {
  const layer = group.querySelector(".points");
  if (!layer) return !at.length;
  return moveEach(layer, shared(layer, at), (path, outline) => {
    if (path.getAttribute("d") !== outline) path.setAttribute("d", outline);
  });
}

// Labels come escaped, since Plotly reads markup.
const ESCAPED = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };

function moveLabels(group, at, texts) {
  return moveEach(group.querySelector(".text"), at, ({ firstChild: label }, [x, y, i]) => {
    label.setAttribute("x", x);
    label.setAttribute("y", y);
    label.textContent = texts[i].replace(/&\w+;/g, (entity) => ESCAPED[entity]);
  });
}

export function moveMark(group, mark, axes) {
  const has = (mode) => mark.mode.includes(mode);
  if (group && isCrowd(mark)) return moveCrowd(group, places(mark, axes));
  return (
    Boolean(group) &&
    (!has("lines") || movePath(group, ".js-line", pathThrough(mark, axes, ""))) &&
    (!mark.fill || movePath(group, ".js-fill", pathThrough(mark, axes, "Z"))) &&
    (!has("markers") || movePoints(group, places(mark, axes), mark.marker)) &&
    (!has("text") || moveLabels(group, places(mark, axes), mark.text))
  );
}
