// Share: copy the link to this picture, show it as a QR code, and lock or hide controls in it.

import { copyField, forOthers, isLocal } from "./copying.js";
import { openDialog } from "./dialog.js";
import { el, setText } from "./dom.js";
import { searchOf } from "./link.js";

const USES = { "": "Free", lock: "Locked", hide: "Hidden" };
const LOCAL = "This address works on this computer only. Start with --classroom to let a class in.";
const OPEN = "Anyone who can reach this server can open the link, for as long as Argmin Lab runs.";
const NO_FILE = "The link holds no data: whoever opens it is asked for the file.";

function choiceFor({ name, label }, framing, change) {
  const select = el("select", { "data-use": name, change });
  select.append(...Object.entries(USES).map(([value, text]) => el("option", { value }, text)));
  select.value = framing.lock?.includes(name) ? "lock" : "";
  return el("label", {}, label, select);
}

function use(stage) {
  const { framing } = stage.frames;
  const page = forOthers(location.origin + location.pathname, stage.config.joinOrigin);
  const field = el("input", { type: "text", readonly: "", "aria-label": "Link" });
  const [code, status] = [el("img", { alt: "The link as a QR code" }), el("p", { role: "status" })];
  const controls = stage.frame.controls.filter(({ place }) => place !== "views");
  const choices = el("div", { class: "stage-uses" }, ...controls.map((each) => choiceFor(each, framing, update)));
  const chosen = (how) =>
    [...choices.querySelectorAll("select")].filter((s) => s.value === how).map((s) => s.dataset.use);

  const copy = () => setText(status, copyField(field));

  async function update() {
    const narrowed = {
      lock: chosen("lock"),
      hide: [...(framing.hide ?? []), ...chosen("hide")],
      pin: framing.pin ?? [],
    };
    const address = `${page}?${searchOf({ ...stage.linked, ...narrowed })}`;
    field.value = address;
    copy();
    const picture = await stage.frames.post("qr", address).catch((error) => status.append(` ${error.message}`));
    if (field.value !== address) return;
    code.hidden = !picture;
    code.src = picture ?? "data:,";
  }

  const remarks = [isLocal(page) ? LOCAL : OPEN, stage.linked.data?.[0] === "upload" && NO_FILE].filter(Boolean);
  const words = el(
    "div",
    {},
    el("div", { class: "stage-row" }, field, el("button", { type: "button", click: copy }, "Copy")),
    status,
    ...remarks.map((text) => el("p", { class: "stage-note" }, text)),
    el("h3", {}, "Hand out a narrower exercise"),
    choices,
  );
  openDialog(stage, "Share this picture", el("div", { class: "stage-share" }, code, words));
  update();
}

export const share = {
  label: "Share",
  help: "Copy a link to exactly this picture, and show it as a QR code",
  icon: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h3v3h3v3M14 20h2M20 14v0",
  use,
};
