// Fills in the course map's counts, and resets them once the learner has confirmed it.

import { openDialog } from "./dialog.js";
import { el, setText } from "./dom.js";
import { isDone, isSaved, reset, watch } from "./progress.js";

const WARNING = "This browser will forget your answered steps, your solved challenges and where you left off.";

function askToReset(root) {
  const erase = () => {
    reset();
    dialog.close();
  };
  const dialog = openDialog(
    { root },
    "Reset your progress?",
    el("p", {}, `${WARNING} You cannot undo that.`),
    el("button", { type: "button", click: () => dialog.close(), autofocus: "" }, "Keep my progress"),
    el("button", { type: "button", click: erase, class: "course-erase" }, "Erase my progress"),
  );
}

export function tally(map) {
  const summary = map.querySelector(".course-summary");
  summary.querySelector("button").addEventListener("click", () => askToReset(summary));
  watch(map, () => {
    for (const count of map.querySelectorAll(".course-count")) {
      const tasks = count.dataset.tasks.split(" ");
      const done = tasks.filter(isDone).length;
      setText(count.querySelector("span"), String(done));
      count.toggleAttribute("data-begun", done > 0);
      count.toggleAttribute("data-reached", done === tasks.length);
      count.style.setProperty("--share", done / tasks.length);
    }
    summary.toggleAttribute("data-unsaved", !isSaved());
  });
}
