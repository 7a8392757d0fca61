// The Lectures page: the ready lectures, one opened from a link or a file, and the one being written.

import { openDialog } from "./dialog.js";
import { el } from "./dom.js";
import { go } from "./follow.js";
import { actions, makeVoice } from "./lecture-actions.js";
import { makeEditor } from "./lecture-editor.js";
import * as store from "./lecture-store.js";
import { inLink } from "./link.js";

const { anchor, counted, draft, fromFile, fromLink, pageAddress, presentFrom } = store;

export function make(config, signal) {
  const [voice, editor] = [makeVoice(), makeEditor(config, signal)];
  const [cards, opened] = [el("ul", { class: "lecture-cards" }), el("div")];
  let named; // the lecture in the link, as last seen

  function close() {
    opened.replaceChildren();
    voice.say();
    if (named) go(pageAddress(), "replaceState");
  }

  // Make this the lecture being written, but never over another without asking.
  async function adopt(outline) {
    const take = async (file) => {
      await editor.write(file);
      root.querySelector("dialog")?.close();
      close();
      editor.node.querySelector("input").focus();
    };
    const mine = await draft
      .read()
      .then(fromFile)
      .catch(() => null);
    if (mine && !mine.stops.length) return take(outline.file);
    const { button, node } = makeVoice();
    const append = () => store.amend(({ slides }) => slides.push(...JSON.parse(outline.file).slides));
    const yours = mine ? `“${mine.title}”, with ${counted(mine.stops)}` : "a lecture that cannot be read just now";
    const words = `You are writing ${yours}. If you replace it, it is gone unless you have its file or its link.`;
    const choices = el(
      "div",
      { class: "lecture-buttons" },
      button("Add to its end", async () => take((await append()).file)),
      button("Replace it", () => take(outline.file)),
    );
    openDialog({ root }, `Start from “${outline.title}”`, el("p", {}, words), choices, node);
  }

  function preview(outline) {
    const own = makeVoice();
    const row = (stop, i) => {
      const label = { "aria-label": `Present from slide ${i + 1}` };
      const present = own.button("Present", () => presentFrom(outline, i), label);
      return el("li", {}, anchor(store.addressOf(stop), stop.heading), present, el("p", {}, stop.note));
    };
    const heading = el("h2", { tabindex: -1 }, outline.title);
    const uses = [...actions(() => outline, own), own.button("Start from this", () => adopt(outline))];
    for (const each of uses) each.disabled = !outline.stops.length;
    const top = el("div", { class: "lecture-buttons" }, heading, ...uses, own.button("Close", close));
    const slides = el("ol", { class: "lecture-slides" }, ...outline.stops.map(row));
    opened.replaceChildren(el("section", { "aria-label": "Opened lecture" }, top, own.node, slides));
    heading.focus();
  }

  function card(outline) {
    const lessons = new Set(outline.stops.map(({ heading }) => heading.split(" · ")[0]));
    const buttons = el(
      "div",
      { class: "lecture-buttons" },
      voice.button("Present", () => presentFrom(outline, 0), { class: "lecture-primary" }),
      anchor(pageAddress(outline.link), `See its ${counted(outline.stops)}`),
    );
    return el("li", {}, el("h3", {}, outline.title), el("p", {}, [...lessons].join(" · ")), buttons);
  }

  async function followLink() {
    const name = inLink().lecture?.at(-1);
    if (name === named || !location.href.startsWith(pageAddress())) return;
    named = name;
    opened.replaceChildren();
    voice.say();
    const outline = name && (await fromLink(name));
    if (outline && name === named) preview(outline);
  }

  async function openFile() {
    const [file] = chooser.files;
    if (!file) return;
    const content = await file.slice(0, config.limits.bytes + 1).arrayBuffer(); // enough to be refused
    chooser.value = ""; // so that the same file can be chosen again, once mended
    const outline = await fromFile(content);
    close();
    preview(outline);
  }

  const chooser = el("input", { type: "file", accept: ".json", hidden: "", change: () => voice.attempt(openFile) });
  const choose = voice.button("Open a file", () => chooser.click());
  const top = el("div", { class: "lecture-buttons" }, el("h2", {}, "Ready to teach, in about 45 minutes each"), choose);
  const root = el("div", { class: "lectures" }, top, chooser, cards, voice.node, opened, editor.node);
  addEventListener("popstate", () => voice.attempt(followLink), { signal });
  voice.attempt(followLink);
  voice.attempt(async () => cards.append(...(await Promise.all(config.ready.map(fromLink))).map(card)));
  return root;
}
