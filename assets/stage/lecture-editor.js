// The lecture being written. Each edit is stored at once, and the list then follows the store.

import { byPosition, el, Parts, setText } from "./dom.js";
import { actions, download, makeVoice } from "./lecture-actions.js";
import { addressOf, anchor, blank, draft, edited, fromFile, presentFrom } from "./lecture-store.js";

const HOW = "No slides yet. In any lesson, set up a picture and press Lecture, beside it. Or start from a ready one.";

function fill(field, text) {
  if (field.value !== text) field.value = text;
}

export function makeEditor({ limits }, signal) {
  const voice = makeVoice();
  let [file, stops] = [null, []]; // what the fields show
  let turn = 0;

  // It is kept as Python writes it, so that the bar can tell it from another lecture.
  async function outline() {
    const asked = await draft.read();
    const found = await fromFile(asked);
    if (asked !== found.file && asked === draft.stored()) draft.write(found.file);
    return found;
  }

  async function refresh() {
    const mine = ++turn;
    const found = await outline().catch((error) => {
      rescue.hidden = !draft.stored();
      throw error;
    });
    if (mine !== turn) return;
    ({ file, stops } = found);
    fill(title, found.title);
    title.disabled = false;
    list();
  }

  function list() {
    rows.update(stops.map((stop, i) => ({ ...stop, i })));
    for (const each of whole) each.disabled = !stops.length;
    [how.hidden, rescue.hidden] = [stops.length > 0, true];
  }

  function write(next) {
    draft.write(next);
    voice.say();
    return refresh();
  }

  // The list changes with the store, so that the next key press finds each slide where it is.
  function edit(change) {
    const next = edited(file, change);
    const done = write(next);
    file = next;
    change({ slides: stops });
    list();
    return done;
  }

  const typed = (change) => () => voice.attempt(() => edit(change));

  async function undoably(act, sentence) {
    const before = draft.stored();
    await act();
    const undo = voice.button("Undo", () => write(before));
    voice.say(el("p", {}, `${sentence} `, undo));
    undo.focus({ preventScroll: true });
  }

  function makeRow({ i }) {
    const input = typed(({ slides }) => Object.assign(slides[i], { note: note.value.toWellFormed() }));
    const note = el("textarea", { rows: 2, maxlength: limits.note, "aria-label": `Note on slide ${i + 1}`, input });
    const heading = anchor("");
    const named = (label) => ({ "aria-label": label, title: label });
    const move = (by) => () => {
      const done = edit(({ slides }) => slides.splice(i + by, 0, ...slides.splice(i, 1)));
      const arrow = (way) => rows.container.children[i + by].querySelector(`[data-by="${way}"]:enabled`);
      (arrow(by) ?? arrow(-by)).focus(); // the focus goes with the slide
      return done;
    };
    const up = voice.button("↑", move(-1), { ...named(`Move slide ${i + 1} up`), "data-by": -1 });
    const down = voice.button("↓", move(1), { ...named(`Move slide ${i + 1} down`), "data-by": 1 });
    const present = async () => presentFrom(await outline(), i);
    const without = () => edit(({ slides }) => slides.splice(i, 1));
    const remove = () => undoably(without, `Slide ${i + 1} is removed.`);
    const buttons = el(
      "div",
      { class: "lecture-buttons" },
      up,
      down,
      voice.button("Present", present, named(`Present from slide ${i + 1}`)),
      voice.button("Remove", remove, named(`Remove slide ${i + 1}`)),
    );
    return {
      node: el("li", {}, heading, buttons, note),
      update(stop) {
        setText(heading, stop.heading);
        heading.href = addressOf(stop);
        fill(note, stop.note);
        [up.disabled, down.disabled] = [i === 0, i + 1 === stops.length];
      },
    };
  }

  const rename = typed((lecture) => Object.assign(lecture, { title: title.value.toWellFormed() }));
  const title = el("input", { type: "text", "aria-label": "Title", maxlength: limits.title, input: rename });
  title.disabled = true;
  const rows = new Parts(el("ol", { class: "lecture-slides" }), byPosition, makeRow);
  const clear = () => undoably(async () => write((await blank()).file), "Your lecture is cleared.");
  const whole = [...actions(outline, voice), voice.button("Clear", clear)];
  const rescue = voice.button("Save what is stored", () => download("lecture", draft.stored()), { hidden: "" });
  const how = el("p", { class: "lecture-empty", hidden: "" }, HOW);
  const top = el("div", { class: "lecture-top" }, el("div", { class: "lecture-buttons" }, title, ...whole, rescue));
  top.append(voice.node);

  function follow() {
    voice.say(); // an Undo would now drop what another tab has done
    voice.attempt(refresh);
  }
  addEventListener("storage", follow, { signal });
  follow();
  const node = el("section", { "aria-label": "Your lecture" }, el("h2", {}, "Your lecture"), top, how, rows.container);
  return { node, write };
}
