// A lecture being presented: its note, its place, and the way from slide to slide. The link says where we are.

import { el, setText } from "./dom.js";
import { go } from "./follow.js";
import { addressOf, anchor, draft, fromLink, pageAddress, slideAddress } from "./lecture-store.js";
import { inLink } from "./link.js";
import { inLecture, screenZoom, wayOf } from "./present.js";
import { Stage } from "./stage.js";

const PATIENCE = 20_000; // ms after which a press stops waiting for a lesson to open
const EMPTY = "This lecture has no slides. Add some with the Lecture tool beside any picture.";

let opened = {};
let presses = Promise.resolve();

// The lecture that the link names, and the index of its slide.
async function place() {
  const name = inLink().lecture.at(-1);
  if (opened.name !== name) opened = { name, outline: fromLink(name) };
  const outline = await opened.outline.catch((error) => {
    opened = {}; // the next press asks again
    throw error;
  });
  if (!outline.stops.length) throw new Error(EMPTY);
  const number = Number.parseInt(inLink().slide?.at(-1), 10) || 1;
  return { name, outline, i: Math.min(Math.max(number, 1), outline.stops.length) - 1 };
}

// The stage of the lesson in the link, once it is at rest. A slide that asks for a file has none.
// When reruns overlap, Streamlit puts the path that we have just left back for a moment, so ours is noted first.
async function settledStage() {
  const [path, slide, start] = [location.pathname, String(inLink().slide), performance.now()];
  while (performance.now() - start < PATIENCE && inLecture()) {
    if (String(inLink().slide) !== slide) return settledStage(); // by the browser's Back button
    const stage = Stage.latest;
    const live = stage?.link.path === path && path === location.pathname && !stage.frames.closed;
    if (live && !stage.frames.running) return stage;
    if (!live && inLink().data?.[0] === "upload") break;
    await new Promise((next) => setTimeout(next, 15));
  }
  return null;
}

async function turn(way) {
  const stage = await settledStage();
  if (!inLecture()) return;
  const { name, outline, i } = await place();
  const [strip, { answer }] = [stage?.frame?.strip, outline.stops[i]];
  const asking = strip?.answers.length > 0;
  const reveal = way === "forward" && asking && (strip.forward ?? answer); // under locks the strip has no way forward
  if (reveal) return stage.send({ query: reveal });
  const next = way === "forward" ? i + 1 : answer && strip && !asking ? i : i - 1;
  if (!outline.stops[next]) return;
  stage?.writeLink(); // so the browser's Back button returns to this picture
  go(slideAddress(outline, name, next));
  await settledStage();
}

// Presses take their turns, so none is lost while a lesson opens.
function press(way) {
  presses = presses.then(() => turn(way)).catch(() => {}); // the bar says why a lecture cannot be read
}

export function make(_config, signal) {
  const [note, count] = [el("p", { "aria-live": "polite" }), el("span", { class: "lecture-count" })];
  const button = (label, sign, way) =>
    el("button", { type: "button", "aria-label": label, title: label, click: () => press(way) }, sign);
  const [back, forward] = [button("Previous slide", "←", "back"), button("Next slide", "→", "forward")];
  const end = anchor(pageAddress(), "End");
  const node = el("nav", { class: "lecture-bar", "aria-label": "Lecture" }, note, back, count, forward, end);

  // A link may name a slide and leave the picture out. Those that we make hold both.
  async function show(arriving) {
    if (!inLecture()) return;
    try {
      const { name, outline, i } = await place();
      const stop = outline.stops[i];
      setText(note, stop.note || stop.heading);
      setText(count, `${i + 1} of ${outline.stops.length}`);
      end.href = pageAddress(outline.file === draft.stored() ? null : name);
      const there = arriving.view && new URL(addressOf(stop)).pathname === location.pathname;
      if (!there && arriving.first) go(slideAddress(outline, name, i), "replaceState");
    } catch (error) {
      setText(note, error.message);
    }
    back.hidden = forward.hidden = !count.textContent;
  }

  function keydown(event) {
    if (!wayOf(event) || document.querySelector("dialog[open], :popover-open")) return;
    event.preventDefault();
    press(wayOf(event));
  }

  const resize = () => node.style.setProperty("--zoom", screenZoom());
  addEventListener("keydown", keydown, { signal, capture: true });
  addEventListener("resize", resize, { signal });
  addEventListener("popstate", () => show({}), { signal });
  signal.addEventListener("abort", () => {
    opened = {};
  });
  resize();
  presses = show({ first: true, view: inLink().view });
  return node;
}
