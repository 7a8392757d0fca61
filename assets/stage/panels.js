// The panels of a scene: charts, tables and notepads, in columns.

import { Chart } from "./chart.js";
import { byPosition, el, Parts, setText } from "./dom.js";
import { makeSheet } from "./sheet.js";
import { makeNotepad } from "./typing.js";

const BODIES = {
  chart: (_panel, stage) => new Chart(stage),
  sheet: (_panel, stage) => makeSheet(stage),
  notepad: makeNotepad,
};

function makePanel(first, stage) {
  const body = BODIES[first.kind](first, stage);
  const [title, hint, note] = [el("b"), el("span"), el("p", { class: "stage-note" })];
  const keys = el("p", { class: "stage-keys", "aria-hidden": "true" }); // shows what a screen reader is told
  const focusin = ({ target }) => setText(keys, target.ariaDescription ?? "");
  const caption = el("figcaption", {}, title, hint);
  const node = el("figure", { "data-panel": first.kind, focusin }, caption, body.node, note, keys);
  return {
    node,
    update(panel) {
      node.style.setProperty("--height", panel.height ?? 1);
      body.node.classList.toggle("stage-veiled", panel.veiled);
      setText(title, panel.title);
      setText(hint, panel.hint);
      setText(note, panel.note);
      return body.update(panel);
    },
    close: () => body.close?.(),
  };
}

export function makeColumn(_panels, stage) {
  const node = el("div", { class: "stage-column" });
  const parts = new Parts(node, byPosition, (panel) => makePanel(panel, stage));
  return {
    node,
    update(panels) {
      node.style.flexGrow = panels[0].width;
      return parts.update(panels);
    },
    close: () => parts.update([]),
  };
}
