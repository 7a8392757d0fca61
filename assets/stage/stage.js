// The stage: draws the frames that Python computes, and sends back what the learner does.

import { makeControl } from "./controls.js";
import { el, isDark, Parts, scrollTo } from "./dom.js";
import { handOnFocus, rememberFocus } from "./focus.js";
import { Frames } from "./frames.js";
import { inLink, Link } from "./link.js";
import { makeColumn } from "./panels.js";
import { makePinBar } from "./pin.js";
import { clicker, fit } from "./present.js";
import { makeReadout } from "./readouts.js";
import { UNREACHABLE } from "./requests.js";
import { makeStrip } from "./strip.js";
import { makeTools } from "./tools.js";
import { credit, keepPlace } from "./track.js";
import { makeVoice } from "./voice.js";

const LINK_DELAY = 300; // ms of rest that end a run of key presses
const RETRY_DELAY = 2000; // ms between tries to reach a lost server
const EDITS_LEFT = "You have left your own edits behind. The browser's Back button returns to them.";

const linkOf = ({ query, implied }) =>
  Object.fromEntries(Object.entries(query).filter(([name]) => !implied.includes(name)));

export class Stage {
  constructor(parent, config) {
    Stage.latest = this; // a lecture outlives each stage
    this.config = config;
    this.link = new Link(config.parameters);
    this.frames = new Frames(config, this);
    this.holds = new Set(); // gestures and playbacks in progress
    this.events = new AbortController();

    const area = (name, attributes = {}) => el("div", { class: `stage-${name}`, ...attributes });
    const list = (name, keyOf, make) => new Parts(area(name), keyOf, (item) => make(item, this));
    const controlKey = ({ name, kind, options, pace, locked }) => JSON.stringify([name, kind, options, pace, locked]);
    const readoutKey = ({ name, sign, math }, i) => (sign ? `${i}${sign}` : `${name}${math}`);
    this.places = Object.fromEntries(["views", "data", "controls"].map((p) => [p, list(p, controlKey, makeControl)]));
    this.columns = list(
      "columns",
      (panels, i) => `${i}${panels.map((panel) => panel.setting ?? panel.kind)}`,
      makeColumn,
    );
    this.objective = list("objective", readoutKey, makeReadout);
    this.readouts = list("readouts", readoutKey, makeReadout);
    this.notices = new Parts(area("notices", { role: "alert" }), String, (text) => ({ node: el("p", {}, text) }));
    this.voice = makeVoice(this);
    this.strip = makeStrip(this);
    this.pinBar = makePinBar(this);

    this.progress = el("label", { class: "stage-progress", role: "status", hidden: "" }, "Computing…", el("progress"));

    const { views, data, controls } = this.places;
    const reset = el(
      "button",
      { type: "button", click: () => this.frame && this.send({ query: this.frame.reset }) },
      "Reset",
    );
    const numbers = el("div", { class: "stage-numbers" }, this.objective.container, this.readouts.container);
    this.root = el(
      "section",
      { "data-stage": config.lesson, "aria-busy": "true", "aria-label": "Stage" },
      el("div", { class: "stage-bar" }, views.container, data.container, reset),
      this.notices.container,
      this.pinBar.node,
      this.columns.container,
      el("div", { class: "stage-desk" }, controls.container, numbers),
      this.strip.node,
      makeTools(this),
      this.progress,
      this.voice.node,
    );
    parent.append(this.root);

    const { signal } = this.events;
    const pressed = ({ target, button }) => {
      if (!this.root.contains(target))
        this.writeLink(); // the learner may be about to leave
      else if (button === 0 && !target.closest("select")) this.hold("pointer");
      if (target.closest?.('[role="tab"]')) this.link.tell();
    };
    for (const press of ["pointerdown", "keydown"]) addEventListener(press, pressed, { signal, capture: true });
    addEventListener("blur", () => this.writeLink(), { signal });
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => this.release("pointer"), { signal });
    for (const news of ["popstate", "resize"]) addEventListener(news, () => this.refresh(), { signal });
    addEventListener("keydown", (event) => clicker(this, event), { signal, capture: true });
    this.afterRerun(config);
  }

  afterRerun({ watched }) {
    this.link.watched = watched;
    this.refresh();
    if (watched) this.link.tell();
  }

  // Follow the page: a link changed by someone else, a new theme, or a new size.
  refresh() {
    if (!this.root.isConnected) return;
    const dark = isDark(this.root);
    const reframed = this.frames.reframe(inLink(this.config.framing));
    const scale = fit(this);
    const restyled = reframed || dark !== this.dark || scale !== this.scale;
    Object.assign(this, { dark, scale });
    this.root.style.colorScheme = dark ? "dark" : "light";
    const query = this.link.news();
    if (query && this.frame) scrollTo(this.root, "end");
    if (query) this.send({ query, linked: true });
    else if (restyled) this.askAgain();
  }

  askAgain() {
    if (this.frames.closed) return;
    this.send(this.frame || this.frames.running ? {} : { query: this.link.current(), linked: true });
  }

  color(light) {
    return this.dark ? light.replace(/^#\w+|^rgba\(.*,/, (base) => this.config.dark[base] ?? base) : light;
  }

  // A color for text, before `color` gives it the theme.
  ink(light) {
    return this.dark ? light : (this.config.inks[light] ?? light);
  }

  send(action) {
    if (!action.slider) this.frames.stopLookingAhead();
    if (this.player !== action.slider) this.pause?.();
    return this.frames.send(action);
  }

  get presenting() {
    return this.frames.framing.present?.[0] === "1";
  }

  // The settings on show, as the link has them.
  get linked() {
    return linkOf(this.frame);
  }

  // Change the link's parameters that are not the lesson's, and then act.
  reframe(others, action) {
    this.link.write(this.linked, { others, rerun: true });
    if (action) this.send(action);
  }

  // A press of the clicker.
  async turn(way) {
    while (this.frames.running) await this.frames.running;
    const query = this.frame?.strip[way];
    if (query) this.send({ query });
  }

  hold(reason) {
    this.holds.add(reason);
  }

  release(reason) {
    if (this.holds.delete(reason)) this.writeLinkSoon();
  }

  writeLink() {
    if (this.frame && !this.frames.running && !this.frames.closed) this.link.write(this.linked);
  }

  writeLinkSoon(delay = 0) {
    setTimeout(() => keepPlace(this)); // storage is slow, and the picture comes first
    clearTimeout(this.linkTimer);
    this.linkTimer = setTimeout(() => this.holds.size || this.writeLink(), delay);
  }

  waiting(long) {
    this.progress.hidden = !long;
  }

  // At this link the page shows a file field in place of the stage, or a new stage for new data.
  // Back returns to what was here.
  askForFile(query) {
    const same = this.frame?.query.data?.[0] === query.data[0];
    if (this.frame && !same) this.link.keepInHistory(this.linked);
    handOnFocus(this.root);
    this.frames.close();
    this.link.write(same ? linkOf({ ...this.frame, query }) : query, { rerun: true });
  }

  busy() {
    this.root.ariaBusy = "true";
  }

  async draw(frame, action) {
    if (this.frames.closed) return;
    const notices = Object.values(frame.notices);
    const undone = action.typing || action.gesture?.name === "delete" || action.gesture?.x !== undefined;
    if (this.frame?.edited && !frame.edited && !action.linked && !undone) {
      this.link.keepInHistory(this.linked);
      notices.push(EDITS_LEFT);
    }
    credit(this.frame, frame, action);
    const restoreFocus = rememberFocus(this.root);
    Object.assign(this, { frame, action });
    if (!this.frames.queue.length) this.showControls(); // never pull a control back from a moving hand
    this.objective.update(frame.objective);
    this.readouts.update(frame.readouts);
    this.notices.update(notices);
    this.strip.update(frame.strip);
    this.pinBar.update(frame.pin);
    await this.columns.update(frame.columns);
    restoreFocus();
  }

  showControls() {
    const { controls, query, notices } = this.frame;
    for (const [place, parts] of Object.entries(this.places)) {
      const here = controls.filter((control) => control.place === place);
      parts.update(here, query, notices);
    }
  }

  idle(trouble) {
    clearTimeout(this.retry);
    if (trouble === UNREACHABLE) this.retry = setTimeout(() => this.askAgain(), RETRY_DELAY);
    if (trouble) this.notices.update([trouble]);
    if (trouble && this.frame) this.showControls(); // back to the settings on show
    this.root.ariaBusy = "false";
    this.writeLinkSoon(LINK_DELAY);
  }

  close() {
    this.pause?.();
    this.frames.close();
    this.events.abort();
    this.columns.update([]);
    this.root.remove();
  }
}
