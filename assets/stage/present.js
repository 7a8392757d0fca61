// Presenter mode: the stage alone, scaled to the screen, and a clicker to move through the tour or a lecture.

import { inLink } from "./link.js";

const SCREEN = [1280, 720]; // what the stage is laid out for; a larger screen magnifies it
const BOLDER = 1.25; // type and marks in a chart, against the rest
const THICKER = 1.25; // lines, against marks

export const present = {
  label: "Present",
  help: "Fill the screen for a projector, or leave that mode. Page Down and Page Up move through the tour",
  icon: "M3 4h18v12H3zM12 16v4M8 20h8",
  use: (stage) => stage.reframe({ present: stage.presenting ? [] : ["1"] }),
};

export const inLecture = () => "lecture" in inLink() && String(inLink().present) === "1";
export const screenZoom = () => Math.max(1, Math.min(innerWidth / SCREEN[0], innerHeight / SCREEN[1]));
export const wayOf = ({ key }) => ({ PageDown: "forward", PageUp: "back" })[key];

// Sets the zoom of the stage, and returns how much its charts must magnify themselves.
export function fit({ root, presenting }) {
  const zoom = presenting ? screenZoom() : 1;
  root.classList.toggle("stage-presenting", presenting);
  root.style.setProperty("--zoom", zoom);
  root.querySelector('[data-tool="Present"]').ariaPressed = String(presenting);
  return presenting ? zoom * BOLDER : 1;
}

// One of a figure's values, for charts that are `scale` times as large.
export function magnified(key, value, scale) {
  if (scale === 1 || typeof value !== "number") return value;
  if (key === "width") return value * scale * THICKER;
  return ["size", "standoff", "l", "r", "t", "b"].includes(key) ? value * scale : value;
}

export function clicker(stage, event) {
  if (!stage.presenting || stage.root.querySelector("dialog, :popover-open")) return;
  if (event.key === "Escape") present.use(stage);
  const way = wayOf(event);
  if (!way || inLecture()) return; // the lecture's bar takes every press, and so keeps their order
  event.preventDefault(); // or a slider with the focus would jump
  stage.turn(way);
}
