// A table. Its cells may be tinted or hold bars, and choosing one may send a gesture.

import { ARROWS, byPosition, el, Parts, setText } from "./dom.js";
import { showNumber } from "./readouts.js";

function makeBar(stage) {
  const node = el("span");
  return {
    node,
    update([start, end, color, text]) {
      setText(node, text);
      node.title = text;
      Object.assign(node.style, { left: `${100 * start}%`, width: `${100 * (end - start)}%` });
      node.style.background = stage.color(color);
    },
  };
}

function makeCell({ heading }, stage) {
  const text = el("span");
  const bars = new Parts(el("div", { class: "stage-bars" }), byPosition, () => makeBar(stage));
  const node = el(heading ? "th" : "td", {}, text, bars.container);
  return {
    node,
    update(cell) {
      const [color, fill] = cell.fill ?? [];
      showNumber(text, cell, stage);
      bars.update(cell.bars ?? []);
      node.style.color = text.style.color;
      node.style.background = fill ? `color-mix(in srgb, ${stage.color(color)} ${55 * fill}%, transparent)` : "";
      node.classList.toggle("stage-words", cell.words);
      node.classList.toggle("stage-chosen", Boolean(cell.chosen));
    },
  };
}

function makeRow(stage) {
  const cells = new Parts(el("tr"), byPosition, (cell) => makeCell(cell, stage));
  return { node: cells.container, update: (row) => cells.update(row) };
}

export function makeSheet(stage) {
  let name;
  const choose = (cell, [right, down] = [0, 0]) => {
    const [x, y] = [cell.cellIndex + right, cell.parentNode.rowIndex + down - 1];
    if (name && table.rows[y + 1]?.cells[x] && y >= 0) stage.send({ gesture: { name, x, y } });
  };
  const click = ({ target }) => target.closest("th, td") && choose(target.closest("th, td"));
  const keydown = (event) => {
    const from = table.querySelector(".stage-chosen") ?? table.querySelector("td");
    if (!name || !from || !ARROWS[event.key]) return;
    event.preventDefault();
    choose(from, ARROWS[event.key]);
  };
  const table = el("table", { click, keydown });
  const lines = new Parts(table, byPosition, () => makeRow(stage));
  return {
    node: el("div", { class: "stage-sheet" }, table),
    update({ header, rows, look, words, gesture }) {
      const dress = (top) => (cell, x) => ({ ...cell, heading: top || !x, words: words.includes(x) });
      lines.update([header.map((text) => ({ text })).map(dress(true)), ...rows.map((row) => row.map(dress(false)))]);
      name = gesture;
      table.className = `stage-${look}`;
      table.classList.toggle("stage-long", rows.length > 9);
      table.style.setProperty("--rows", rows.length);
      if (gesture) table.tabIndex = 0;
      else table.removeAttribute("tabindex");
    },
  };
}
