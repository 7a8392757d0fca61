// Passes on to storage what Python says of the frames on show: see `task` and `place` in ui/guide.py.

import { searchOf } from "./link.js";
import { setDone, setPlace } from "./progress.js";

// The learner must have had the task open, and then acted. Arriving by someone's link earns nothing.
export function credit(before, { strip }, action) {
  const open = before?.strip.task === strip.task && !before.strip.done;
  if (strip.done && open && !action.linked) setDone(strip.task);
}

// Only a change is stored, so a tab that lies idle neither takes the place from another nor undoes a reset.
export function keepPlace(stage) {
  if (!stage.frame?.strip.place || stage.holds.size || stage.frames.closed) return;
  const query = searchOf({ ...stage.linked, ...stage.frames.framing, present: [] });
  if (query !== stage.placeKept) setPlace(stage.frame.strip.place, query);
  stage.placeKept = query;
}
