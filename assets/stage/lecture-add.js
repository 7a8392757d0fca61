// Add the picture on the stage to the lecture being written.

import { openDialog } from "./dialog.js";
import { el, setText } from "./dom.js";
import { amend, anchor, counted, draft, fromFile, pageAddress } from "./lecture-store.js";
import { searchOf } from "./link.js";

const NO_FILE = "A slide holds none of your data: it asks for the file when it is shown.";

export async function addPicture(stage) {
  const { pin, lock, hide } = stage.frames.framing;
  const picture = { lesson: stage.config.lesson, settings: searchOf(stage.linked), pin: pin?.at(-1), lock, hide };
  const note = el("input", { type: "text", "aria-label": "Note", placeholder: "A note for the class to read" });
  note.maxLength = stage.config.longestNote;
  const [add, status] = [el("button", { class: "stage-primary" }, "Add"), el("p", { role: "status" })];
  const complain = (error) => setText(status, error.message);

  async function submit(event) {
    event.preventDefault();
    add.disabled = true;
    try {
      const { title, stops } = await amend(({ slides }) => slides.push({ ...picture, note: note.value }));
      setText(status, `Added as slide ${stops.length} of “${title}”.`);
      form.remove();
      dialog.querySelector("header button").focus();
    } catch (error) {
      complain(error);
      add.disabled = false;
    }
  }

  const form = el("form", { class: "stage-row", submit }, note, add);
  const remarks = stage.linked.data?.[0] === "upload" ? [el("p", { class: "stage-note" }, NO_FILE)] : [];
  const onward = el("p", {}, anchor(pageAddress(), "Edit or present your lecture"));
  const dialog = openDialog(stage, "Add this picture to your lecture", form, status, ...remarks, onward);
  note.focus();
  const sofar = ({ title, stops }) => status.textContent || setText(status, `“${title}” has ${counted(stops)}.`);
  await draft.read().then(fromFile).then(sofar, complain);
}
