// The panels of a scene: charts and small tables, in columns.

import { Chart } from "./chart.js";
import { byPosition, el, Parts, setText } from "./dom.js";
import { showNumber } from "./readouts.js";

function makeRow(stage) {
  const makeCell = ({ heading }) => {
    const node = el(heading ? "th" : "td");
    return { node, update: (content) => showNumber(node, content, stage) };
  };
  const cells = new Parts(el("tr"), byPosition, makeCell);
  return { node: cells.container, update: (row) => cells.update(row) };
}

function makeSheet(stage) {
  const table = el("table");
  const lines = new Parts(table, byPosition, () => makeRow(stage));
  return {
    node: el("div", { class: "stage-sheet" }, table),
    update({ header, rows, matrix }) {
      const body = rows.map(([first, ...rest]) => [{ ...first, heading: true }, ...rest]);
      lines.update([header.map((text) => ({ text, heading: true })), ...body]);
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
