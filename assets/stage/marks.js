// Moves the marks that Plotly drew to new numbers, keeping Plotly's axes and styles.
//
// Plotly's own quickest update, `animate`, recomputes the whole figure and takes most of a
// display frame. Setting the coordinates on its SVG elements takes a tenth of that.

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

function places({ x, y }, [xaxis, yaxis]) {
  return [...x.keys()].filter((i) => x[i] !== null && y[i] !== null).map((i) => [xaxis.c2p(x[i]), yaxis.c2p(y[i])]);
}

// Each mover returns false if Plotly drew no element that it could move.

function movePath(group, selector, path) {
  const [first, ...others] = group.querySelectorAll(selector);
  for (const other of others) other.remove();
  first?.setAttribute("d", path);
  return Boolean(first) || !path;
}

function movePoints(group, at) {
  const layer = group.querySelector(".points");
  const points = [...(layer?.children ?? [])];
  layer.model ??= points[0];
  if (!layer.model) return !at.length;
  for (const spare of points.slice(at.length)) spare.remove();
  at.forEach(([x, y], i) => {
    const point = points[i] ?? layer.appendChild(layer.model.cloneNode());
    const transform = `translate(${round(x)},${round(y)})`;
    if (point.getAttribute("transform") !== transform) point.setAttribute("transform", transform);
  });
  return true;
}

function moveLabel(group, [at]) {
  const text = group.querySelector("text");
  if (!text || !at) return !text && !at;
  text.setAttribute("x", at[0]);
  text.setAttribute("y", at[1]);
  return true;
}

export function moveMark(group, mark, axes) {
  const has = (mode) => mark.mode.includes(mode);
  return (
    Boolean(group) &&
    (!has("lines") || movePath(group, ".js-line", pathThrough(mark, axes, ""))) &&
    (!mark.fill || movePath(group, ".js-fill", pathThrough(mark, axes, "Z"))) &&
    (!has("markers") || movePoints(group, places(mark, axes))) &&
    (!has("text") || moveLabel(group, places(mark, axes)))
  );
}
