// Named numbers: the terms of the objective, and the readouts beside it.

import { el, setText } from "./dom.js";

// STIX Two Math, cut down to the symbols of the course; see math-font-license.txt.
document.fonts.add(new FontFace("Stage Math", `url(${new URL("math.woff2", import.meta.url)})`));

export function showNumber(node, { name, value, text, color }, stage) {
  setText(node, text);
  node.style.color = color ? stage.color(stage.ink(color)) : "";
  if (name) node.dataset.readout = name;
  else delete node.dataset.readout;
  if (value) node.dataset.value = value;
  else delete node.dataset.value;
}

export function makeReadout({ sign, math }, stage) {
  if (sign) return { node: el("span", { class: "stage-sign" }, sign) };
  const [label, number] = [el("span", { class: "stage-label" }), el("b")];
  const then = el("span", { class: "stage-then" });
  const node = el("div", { class: "stage-readout" }, el("span", {}, label, number), then);
  if (math) {
    const formula = el("div", { class: "stage-formula" });
    formula.innerHTML = math; // MathML made from the lesson's own LaTeX, never from anyone's data
    node.prepend(formula);
  }
  return {
    node,
    update(readout) {
      setText(label, readout.label);
      setText(then, readout.then ? `pinned ${readout.then}` : "");
      node.classList.toggle("stage-hidden", readout.veiled);
      showNumber(number, readout.veiled ? { ...readout, text: "?" } : readout, stage);
    },
  };
}
