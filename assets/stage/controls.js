// One maker for each kind of control that a setting can declare.

import { ARROWS, el, setText } from "./dom.js";
import { makeSlider } from "./slider.js";
import { phrase } from "./typing.js";

function menu({ name, options }, set) {
  const select = el("select", { name, change: () => set([select.value]) });
  select.append(...options.map(([value, text]) => el("option", { value }, text)));
  const caption = el("span");
  return {
    node: el("label", { class: "stage-menu" }, caption, select),
    update({ label }, query) {
      setText(caption, label);
      [select.value] = query[name];
    },
  };
}

function buttons({ name, label, options }, set) {
  const each = options.map(([value, text]) =>
    el("button", { type: "button", name, value, click: () => set([value]) }, text),
  );
  return {
    node: el("div", { class: "stage-buttons", role: "group", "aria-label": label }, ...each),
    update(_control, query) {
      for (const button of each) button.ariaPressed = String(button.value === query[name][0]);
    },
  };
}

function toggle({ name }, set) {
  const box = el("input", { type: "checkbox", name, change: () => set([box.checked ? "1" : "0"]) });
  const caption = el("span");
  return {
    node: el("label", { class: "stage-switch" }, box, caption),
    update({ label }, query) {
      setText(caption, label);
      box.checked = query[name][0] === "1";
    },
  };
}

const POPOVER_WIDTH = 300; // as in controls.css

function popover(name, ...content) {
  const panel = el("div", { class: "stage-popover", popover: "auto", id: `stage-${name}` }, ...content);
  const opener = el("button", { type: "button", popovertarget: panel.id, class: "stage-opener" });
  panel.addEventListener("beforetoggle", () => {
    const { top, bottom, right } = opener.getBoundingClientRect();
    const margin = Math.max(8, Math.min(innerWidth - right, innerWidth - POPOVER_WIDTH - 8));
    const below = bottom < 0.6 * innerHeight;
    panel.style.inset = below
      ? `${bottom + 4}px ${margin}px auto auto`
      : `auto ${margin}px ${innerHeight - top + 4}px auto`;
    panel.style.maxHeight = `${(below ? innerHeight - bottom : top) - 12}px`;
  });
  return { node: el("div", {}, opener, panel), opener };
}

function several({ name, options }, set) {
  const change = () => set(boxes.filter((box) => box.checked).map((box) => box.value));
  const boxes = options.map(([value]) => el("input", { type: "checkbox", name, value, change }));
  const { node, opener } = popover(name, ...boxes.map((box, i) => el("label", {}, box, options[i][1])));
  return {
    node,
    update({ label }, query) {
      setText(opener, `${label}: ${query[name].length} of ${options.length}`);
      for (const box of boxes) box.checked = query[name].includes(box.value);
    },
  };
}

function lines({ name, label }, set) {
  const box = el("textarea", { name, rows: 9, "aria-label": label, spellcheck: "false" });
  const [help, complaint] = [el("p"), el("p", { class: "stage-complaint" })];
  const apply = el("button", { type: "button", click: () => set(box.value.split("\n")) }, "Use these");
  const { node, opener } = popover(name, help, box, complaint, apply);
  let shown = null;
  return {
    node,
    update(control, query, notices) {
      setText(opener, control.label);
      setText(help, control.help);
      setText(complaint, notices[name] ?? "");
      const text = query[name].join("\n").replaceAll(",", ", ");
      if (text !== shown) box.value = shown = text; // so text that was refused stays, to be mended
    },
  };
}

function button({ name }, _set, stage) {
  const click = () => stage.send({ gesture: { name } });
  const node = el("button", { type: "button", name, class: "stage-action", click });
  return { node, update: ({ label }) => setText(node, label) };
}

const PAD = { ArrowLeft: "←", ArrowUp: "↑", ArrowDown: "↓", ArrowRight: "→" };

function pad({ name, label }, _set, stage) {
  const go = (key) => stage.send({ gesture: { name, x: ARROWS[key][0], y: -ARROWS[key][1] } });
  const keydown = (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    go(event.key);
  };
  const arrows = Object.entries(PAD).map(([key, sign]) =>
    el("button", { type: "button", name, value: key, "aria-label": key.slice(5), click: () => go(key) }, sign),
  );
  return {
    node: el(
      "div",
      { class: "stage-pad", role: "group", "aria-label": label, keydown },
      el("span", {}, label),
      ...arrows,
    ),
  };
}

const MAKERS = { menu, buttons, switch: toggle, several, lines, phrase, button, pad };

export function makeControl(control, stage) {
  const set = (values) => stage.send({ change: { [control.name]: values } });
  const made = control.kind === "slider" ? makeSlider(control, stage) : MAKERS[control.kind](control, set, stage);
  if (control.locked) {
    Object.assign(made.node, { title: "Locked in this link" }).dataset.locked = "";
    for (const part of [made.node, ...made.node.querySelectorAll("*")]) if ("disabled" in part) part.disabled = true;
  }
  return made;
}
