// Pin and compare. The link holds the pinned settings, and Python draws their ghost.

import { el, setText } from "./dom.js";
import { searchOf } from "./link.js";

const here = (stage) => [searchOf({ ...stage.linked, guide: [] })];

export const pin = {
  label: "Pin",
  help: "Keep this result in gray, to compare with the next",
  icon: "M8 3h8M10 3v6l-4 5h12l-4-5V3M12 14v7",
  use: (stage) => stage.reframe({ pin: here(stage) }),
};

export function makePinBar(stage) {
  const swap = () => stage.reframe({ pin: here(stage) }, { query: stage.frame.pin.query });
  const words = el("p");
  const node = el(
    "div",
    { class: "stage-pinned", hidden: "" },
    words,
    el("button", { type: "button", click: swap }, "Swap"),
    el("button", { type: "button", click: () => stage.reframe({ pin: [] }) }, "Unpin"),
  );
  return {
    node,
    update(pinned) {
      node.hidden = !pinned;
      setText(words, pinned?.caption ?? "");
    },
  };
}
