// What the keyboard does alike on handles, cursors and tables.

import { ARROWS } from "./dom.js";

export const PRESSES = ["Enter", " "];
const STEP = 8; // pixels

// How far an arrow key goes, across and down, given the size of a plain step each way.
export function stride({ key, shiftKey, altKey }, step = [STEP, STEP]) {
  return ARROWS[key].map((way, i) => way * step[i] * (shiftKey ? 5 : altKey ? 0.25 : 1));
}

// A listener that handles each key only when the last is done with. A key that is held down builds no backlog.
export function inTurn(handle) {
  let last = Promise.resolve();
  let waiting = 0;
  return (event) => {
    event.preventDefault();
    if (event.repeat && waiting) return;
    waiting += 1;
    last = last
      .then(() => handle(event))
      .catch(reportError)
      .then(() => {
        waiting -= 1;
      });
  };
}
