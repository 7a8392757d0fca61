// A crowd is a mark of dots that all look alike. We stamp the outline of the first at every place.
//
// An element for each dot costs a browser more than a display frame for every thousand. One path for all would
// draw the rims of hidden dots on top. So the dots are dealt out among a few paths, in which they seldom touch.

const PATHS = 64;

export const isCrowd = ({ mode, marker }) => mode === "markers" && !Array.isArray(marker.color);

// One of Plotly's symbols, which lie about the origin, as steps from wherever the pen is.
function relative(symbol) {
  const pen = { x: 0, y: 0 };
  return symbol.replace(/([MLAHV])([^a-zA-Z]*)/g, (_whole, command, text) => {
    const numbers = text.split(/[ ,]/).map(Number);
    const axes = { H: ["x"], V: ["y"] }[command] ?? ["x", "y"];
    const steps = numbers.splice(-axes.length).map((to, i) => {
      const step = to - pen[axes[i]];
      pen[axes[i]] = to;
      return Number(step.toFixed(2));
    });
    return command.toLowerCase() + [...numbers, ...steps];
  });
}

// The outline of each path, for dots at these pixels.
export function shared(layer, at) {
  if (layer.firstChild?.hasAttribute("transform")) {
    layer.symbol = relative(layer.firstChild.getAttribute("d"));
    layer.firstChild.removeAttribute("transform");
  }
  const outlines = Array(Math.min(PATHS, at.length)).fill("");
  at.forEach(([x, y], i) => {
    outlines[i % PATHS] += `M${x},${y}${layer.symbol}`;
  });
  return outlines;
}
