// Turns actions into frames. One request is in flight at a time, and the newest value wins.
//
// An action is one of
//   { query, linked? }          go to these settings; `linked` if they came from the link
//   { change, typing? }         set some settings; `typing` names the field that they were typed in
//   { slider, value }           move a slider to a stop; these frames are kept, and fetched ahead
//   { gesture, drag? }          a gesture; all those of one drag apply to the settings at its start

import { post } from "./requests.js";

const MOST_KEPT = 48e6; // characters of JSON
const BATCH = 4;
const PATIENCE = 200; // ms after which a wait is shown

// Where a slider came from makes no difference to a stop's frame.
const keyOf = ({ query, change, framing }) => JSON.stringify([{ ...query, ...change }, change, framing]);

// Of the actions in one stream, only the newest matters.
const streamOf = ({ slider, drag, typing }) => slider ?? drag ?? typing;

// Does this action make the other one pointless? A drag lets its frames finish, or a slow fit would never show.
const replaces = ({ query, change, typing }, other) =>
  !other.gesture && !other.typing && !typing && Boolean(query || (change && namesIn(change) === namesIn(other.change)));
const namesIn = (change) => String(Object.keys(change ?? {}));

export class Frames {
  constructor(config, listener) {
    Object.assign(this, { config, listener, query: {}, framing: {}, queue: [], kept: new Map(), keptSize: 0 });
  }

  async post(route, body, signal) {
    return (await post(`${this.config.api}/${route}`, JSON.stringify(body), signal)).text();
  }

  // While one slider is in use, each stop applies to the settings from before its first move.
  // So what one stop rules out or resets is back at the next.
  order({ query, change, slider, value, gesture, drag }) {
    if (drag) drag.start ??= this.query;
    const start = slider && slider === this.sliding?.slider ? this.sliding.start : this.query;
    return {
      lesson: this.config.lesson,
      query: query ?? drag?.start ?? start,
      change: slider ? { [slider]: [value] } : change,
      gesture,
      version: this.config.version,
      framing: this.framing,
    };
  }

  // Returns whether anything has changed.
  reframe(framing) {
    const changed = JSON.stringify(framing) !== JSON.stringify(this.framing);
    this.framing = framing;
    return changed;
  }

  keep(key, frame, size) {
    if (frame.provisional || this.kept.has(key)) return;
    this.kept.set(key, { frame, size });
    this.keptSize += size;
    for (const [oldest, entry] of this.kept) {
      if (this.keptSize <= MOST_KEPT) break;
      this.kept.delete(oldest);
      this.keptSize -= entry.size;
    }
  }

  async fetchFrame(action) {
    if (action.slider !== this.sliding?.slider) this.sliding = { slider: action.slider, start: this.query };
    const order = this.order(action);
    const key = keyOf(order);
    if (action.slider && this.kept.has(key)) return this.kept.get(key).frame;
    const controller = new AbortController();
    const timer = setTimeout(() => {
      this.slow = { action, controller };
      this.listener.waiting(true);
    }, PATIENCE);
    const text = await this.post("frame", order, controller.signal).finally(() => {
      clearTimeout(timer);
      this.slow = null;
      this.listener.waiting(false);
    });
    const frame = JSON.parse(text);
    if (action.slider && !frame.ask) this.keep(key, frame, text.length);
    return frame;
  }

  // Resolves when the stage shows this action or a later one.
  send(action) {
    const last = this.queue.at(-1);
    if (!last && this.slow && replaces(action, this.slow.action)) this.slow.controller.abort();
    if (last && streamOf(action) && streamOf(action) === streamOf(last)) this.queue.pop();
    this.queue.push(action);
    this.running ??= this.run();
    return this.running;
  }

  async run() {
    this.listener.busy();
    let trouble = null;
    let drawn = null;
    while (this.queue.length) {
      try {
        const action = this.queue.shift();
        const [frame] = await Promise.all([this.fetchFrame(action), drawn]);
        if (frame.ask) return this.listener.askForFile(frame.ask);
        this.query = frame.query;
        trouble = null;
        drawn = this.listener.draw(frame, action); // the next request, if one waits, overlaps with this
        if (!this.queue.length) await drawn;
      } catch (error) {
        [trouble, drawn] = [error.message, null];
      }
    }
    this.running = null;
    this.listener.idle(trouble);
  }

  // Fetch the stops of the slider in use, nearest first. `nearest` lists them as they are now.
  async lookAhead(slider, nearest) {
    if (this.closed || this.ahead?.slider === slider) return;
    this.stopLookingAhead();
    const ahead = { slider, controller: new AbortController(), asked: new Set() };
    this.ahead = ahead;
    while (this.ahead === ahead) {
      const missing = nearest()
        .map((value) => this.order({ slider, value }))
        .map((order) => [keyOf(order), order])
        .filter(([key]) => !this.kept.has(key) && !ahead.asked.has(key))
        .slice(0, BATCH);
      if (!missing.length) break;
      const orders = missing.map(([, order]) => order);
      const text = await this.post("ahead", orders, ahead.controller.signal).catch(() => "[]");
      const frames = JSON.parse(text);
      if (!frames.length || frames[0].ask) break; // the server is busy, and each stop will be asked for when needed
      frames.forEach((frame, i) => {
        ahead.asked.add(missing[i][0]);
        this.keep(missing[i][0], frame, text.length / frames.length);
      });
    }
    if (this.ahead === ahead) this.ahead = null;
  }

  stopLookingAhead() {
    this.ahead?.controller.abort();
    this.ahead = null;
  }

  close() {
    this.closed = true;
    this.queue.length = 0;
    this.slow?.controller.abort();
    this.stopLookingAhead();
  }
}
