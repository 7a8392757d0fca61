// What can be done with any lecture: present it, copy its link, and save its file.

import { copyField, forOthers, isLocal } from "./copying.js";
import { el, setText } from "./dom.js";
import { pageAddress, presentFrom } from "./lecture-store.js";

const LOCAL = " It works on this computer only: for another, save the file.";

// A place for a sentence, and buttons whose failures are told there.
export function makeVoice() {
  const node = el("div", { class: "lecture-status", role: "status" });
  const say = (...content) => node.replaceChildren(...content);
  async function attempt(act) {
    try {
      await act();
    } catch (error) {
      say(el("p", { class: "complaint" }, error.message));
    }
  }
  const button = (label, act, attributes = {}) =>
    el("button", { type: "button", click: () => attempt(act), ...attributes }, label);
  return { node, say, attempt, button };
}

export function download(title, file) {
  const href = URL.createObjectURL(new Blob([file], { type: "application/json" }));
  el("a", { href, download: `${title.trim() || "lecture"}.json` }).click();
  URL.revokeObjectURL(href);
}

function copyLink({ link, objection, origin }, { say }) {
  if (objection) throw new Error(objection);
  const address = forOthers(pageAddress(link), origin);
  const field = el("input", { type: "text", readonly: "", "aria-label": "Link", value: address });
  const words = el("p");
  say(field, words);
  setText(words, copyField(field) + (isLocal(address) ? LOCAL : ""));
}

// `outline` is a function, since a lecture being written changes.
export function actions(outline, voice) {
  const save = ({ title, file }) => download(title, file);
  return [
    voice.button("Present", async () => presentFrom(await outline(), 0), { class: "lecture-primary" }),
    voice.button("Copy link", async () => copyLink(await outline(), voice)),
    voice.button("Save file", async () => save(await outline())),
  ];
}
