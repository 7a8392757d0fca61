// Where lectures are kept: in a link, or in this browser. Python reads them, and answers with an outline.

import { el } from "./dom.js";
import { follow, go } from "./follow.js";
import { searchOf } from "./link.js";
import { post } from "./requests.js";

const API = new URL("..", import.meta.url);
const ROOT = new URL("..", API);
const DRAFT = "argmin-lab.lecture";
const SHOWN = "argmin-lab.lecture-shown"; // the last one presented that was too long for a link
const STORED = "stored"; // what a link calls that one
const NO_ROOM = "This browser would not store the change. Allow it to keep this site's data, or free some.";
const ELSEWHERE = "This lecture was too long for a link, and is kept in another browser. Ask for its file.";

const ask = async (route, body) => (await post(`${API}lecture/${route}`, body)).json();

export const blank = () => ask("blank");
export const fromFile = (content) => ask("file", content);

export async function fromLink(name) {
  if (name !== STORED) return ask("link", name);
  if (!recall(SHOWN)) throw new Error(ELSEWHERE);
  return fromFile(recall(SHOWN));
}

function recall(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null; // a browser that stores nothing can still present
  }
}

function store(key, file) {
  try {
    localStorage.setItem(key, file);
  } catch {
    throw new Error(NO_ROOM);
  }
}

// The lecture being written, as the text of its file.
export const draft = {
  stored: () => recall(DRAFT),
  read: async () => draft.stored() ?? (await blank()).file,
  write: (file) => store(DRAFT, file),
};

export function edited(file, change) {
  const lecture = JSON.parse(file);
  change(lecture);
  return JSON.stringify(lecture);
}

// Change the draft, unless Python refuses the result.
export async function amend(change) {
  const file = await draft.read();
  await fromFile(file);
  const outline = await fromFile(edited(file, change));
  draft.write(outline.file);
  return outline;
}

export const addressOf = (stop) => `${ROOT}${stop.address}`;
export const pageAddress = (name) => `${ROOT}lectures${name ? `?${searchOf({ lecture: [name] })}` : ""}`;
export const slideAddress = (outline, name, i) =>
  `${addressOf(outline.stops[i])}&${searchOf({ lecture: [name], slide: [i + 1], present: [1] })}`;

export function presentFrom(outline, i) {
  if (!outline.link) store(SHOWN, outline.file);
  go(slideAddress(outline, outline.link || STORED, i));
}

// A link within the app, followed without a reload.
export const anchor = (href, ...content) => el("a", { href, click: follow }, ...content);

export const counted = ({ length }) => `${length} slide${length === 1 ? "" : "s"}`;
