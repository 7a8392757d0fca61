// The panels of a scene: charts and small tables, in columns.

import { Chart } from "./chart.js";
import { el, Parts, setText } from "./dom.js";
import { showNumber } from "./readouts.js";

function makeSheet(stage) {
  const table = el("table");
  const cell = (tag, content) => {
    const node = el(tag);
    showNumber(node, content, stage);
    return node;
  };
  return {
    node: el("div", { class: "stage-sheet" }, table),
    update({ header, rows, matrix }) {
      table.replaceChildren(
        el("tr", {}, ...header.map((text) => el("th", { scope: "col" }, text))),
        ...rows.map((row) => el("tr", {}, ...row.map((content, i) => cell(i ? "td" : "th", content)))),
      );
      table.classList.toggle("stage-long", rows.length > 9);
      table.classList.toggle("stage-matrix", matrix);
      table.style.setProperty("--rows", rows.length);
    },
  };
}

function makePanel({ kind }, stage) {
  const body = kind === "chart" ? new Chart(stage) : makeSheet(stage);
  const [title, hint, note] = [el("b"), el("span"), el("p", { class: "stage-note" })];
  return {
    node: el("figure", { "data-panel": kind }, el("figcaption", {}, title, hint), body.node, note),
    update(panel) {
      body.node.classList.toggle("stage-veiled", panel.veiled);
      setText(title, panel.title);
      setText(hint, panel.hint ?? "");
      setText(note, panel.note);
      return body.update(panel);
    },
    close: () => body.close?.(),
  };
}

export function makeColumn(_panels, stage) {
  const node = el("div", { class: "stage-column" });
  const parts = new Parts(
    node,
    (_panel, i) => i,
    (panel) => makePanel(panel, stage),
  );
  return {
    node,
    update(panels) {
      node.style.flexGrow = panels[0].width;
      return parts.update(panels);
    },
    close: () => parts.update([]),
  };
}
