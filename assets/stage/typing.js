// Fields whose text is sent at every keystroke.

import { el, setText } from "./dom.js";

// The field takes the server's text only when that has changed, and the learner has not typed since.
// So the cursor stays put, and text that was refused stays, to be mended.
function makeField(tag, name, stage) {
  let shown;
  const input = () => stage.send({ change: { [name]: node.value.split("\n") }, typing: name });
  const node = el(tag, { name, input, spellcheck: "false", autocomplete: "off", dir: "auto" });
  return {
    node,
    update() {
      const text = stage.frame.query[name].join("\n");
      const replaced = stage.action.query || (text !== shown && stage.action.typing !== name);
      if ((shown === undefined || replaced) && node.value !== text) node.value = text;
      shown = text;
    },
  };
}

export function phrase({ name }, _set, stage) {
  const [caption, field] = [el("span"), makeField("input", name, stage)];
  field.node.type = "text";
  return {
    node: el("label", { class: "stage-phrase" }, caption, field.node),
    update({ label }) {
      setText(caption, label);
      field.update();
    },
  };
}

export function makeNotepad({ setting, title }, stage) {
  const field = makeField("textarea", setting, stage);
  field.node.ariaLabel = title;
  return { node: el("div", { class: "stage-notepad" }, field.node), update: field.update };
}
