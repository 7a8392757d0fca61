// A dialog over the stage. Escape, its button or a click outside closes it.

import { el } from "./dom.js";

export function openDialog(stage, title, ...content) {
  const close = el("button", { type: "button", click: () => dialog.close() }, "Close");
  const dialog = el(
    "dialog",
    { class: "stage-dialog", "aria-label": title, closedby: "any", close: () => dialog.remove() },
    el("header", {}, el("h2", {}, title), close),
    ...content,
  );
  stage.root.append(dialog);
  dialog.showModal();
  return dialog;
}
