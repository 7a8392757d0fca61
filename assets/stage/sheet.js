// A table. Its cells may be tinted or hold bars, and choosing one may send a gesture.

import { ARROWS, byPosition, el, Parts, setText } from "./dom.js";
import { inTurn, PRESSES } from "./keys.js";
import { showNumber } from "./readouts.js";

const STRONG = 0.1; // on a stronger tint, only plain text can be read

function makeBar(stage) {
  const node = el("span");
  return {
    node,
    update([start, end, color, text]) {
      setText(node, text);
      node.title = text;
      Object.assign(node.style, { left: `${100 * start}%`, width: `${100 * (end - start)}%` });
      node.style.background = stage.color(text ? stage.ink(color) : color);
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
      showNumber(text, fill > STRONG ? { ...cell, color: null } : cell, stage);
      const share = (stage.dark ? 40 : 50) * fill;
      bars.update(cell.bars ?? []);
      node.style.color = text.style.color;
      node.style.background = fill ? `color-mix(in srgb, ${stage.color(color)} ${share}%, transparent)` : "";
      node.classList.toggle("stage-words", cell.words);
      node.classList.toggle("stage-chosen", Boolean(cell.chosen));
      node.classList.toggle("stage-tinted", Boolean(fill));
      node.ariaCurrent = cell.chosen ? "true" : null;
    },
  };
}

function makeRow(stage) {
  const cells = new Parts(el("tr"), byPosition, (cell) => makeCell(cell, stage));
  return { node: cells.container, update: (row) => cells.update(row) };
}

export function makeSheet(stage) {
  let name;
  let here = [1, 0]; // the keyboard's cell, as x and y
  let followed;
  const cellAt = ([x, y]) => (y >= 0 ? table.rows[y + 1]?.cells[x] : undefined);
  const placeOf = (cell) => [cell.cellIndex, cell.parentNode.rowIndex - 1];
  const choose = ([x, y]) => name && cellAt([x, y]) && stage.send({ gesture: { name, x, y } });
  const click = ({ target }) => target.closest("th, td") && choose(placeOf(target.closest("th, td")));

  function goTo([x, y]) {
    const row = Math.min(Math.max(y, 0), table.rows.length - 2);
    here = [Math.min(Math.max(x, 0), table.rows[row + 1].cells.length - 1), row];
    table.querySelector(".stage-here")?.classList.remove("stage-here");
    cellAt(here)?.classList.add("stage-here");
  }

  // Where one cell is the chosen one, the arrows move that choice. Elsewhere they only point, and Enter chooses.
  function follow() {
    const chosen = table.querySelectorAll(".stage-chosen");
    const only = chosen.length === 1 ? placeOf(chosen[0]) : null;
    goTo(only && String(only) !== String(followed) ? only : here);
    followed = only;
    table.ariaDescription = only ? "Arrow keys choose a cell" : "Arrow keys move · Enter chooses";
  }

  const act = inTurn(async ({ key }) => {
    const [before, arrow] = [String(here), ARROWS[key]];
    if (arrow) goTo(here.map((at, i) => at + arrow[i]));
    if (!arrow || (followed && String(here) !== before)) await choose(here);
    cellAt(here)?.scrollIntoView({ block: "nearest", inline: "nearest" });
    stage.voice.say("place", cellAt(here)?.textContent ?? "");
  });
  const keydown = (event) => name && (ARROWS[event.key] || PRESSES.includes(event.key)) && act(event);
  const table = el("table", { click, keydown });
  const lines = new Parts(table, byPosition, () => makeRow(stage));
  const node = el("div", { class: "stage-sheet", role: "group" }, table);

  // A table that scrolls takes the focus, so that keys can scroll it.
  const resizes = new ResizeObserver(() => {
    const scrolls = node.scrollWidth > node.clientWidth || node.scrollHeight > node.clientHeight;
    if (scrolls && !name) node.tabIndex = 0;
    else if (node !== document.activeElement) node.removeAttribute("tabindex");
  });
  for (const part of [node, table]) resizes.observe(part);

  return {
    node,
    close: () => resizes.disconnect(),
    update({ title, header, rows, look, words, gesture }) {
      const dress = (top) => (cell, x) => ({ ...cell, heading: top || !x, words: words.includes(x) });
      lines.update([header.map((text) => ({ text })).map(dress(true)), ...rows.map((row) => row.map(dress(false)))]);
      name = gesture;
      node.ariaLabel = table.ariaLabel = title;
      if (gesture) follow();
      table.className = `stage-${look}`;
      table.classList.toggle("stage-long", rows.length > 9);
      table.style.setProperty("--rows", rows.length);
      if (gesture) table.tabIndex = 0;
      else table.removeAttribute("tabindex");
    },
  };
}
