// Tells a screen reader what has changed, once the stage has come to rest.

import { el } from "./dom.js";

const REST = 600; // ms

export function makeVoice(stage) {
  const node = el("div", { class: "stage-voice", "aria-live": "polite", "aria-atomic": "true" });
  const [latest, said] = [new Map(), new Map()];
  let timer;

  function speak() {
    if (stage.holds.size) return wait(); // a drag or a playback goes on
    const news = [...latest].filter(([topic, text]) => text !== said.get(topic));
    for (const [topic, text] of news) said.set(topic, text);
    if (news.length) node.textContent = news.map(([, text]) => text).join(" ");
  }

  function wait() {
    clearTimeout(timer);
    if (!stage.frames.closed) timer = setTimeout(speak, REST);
  }

  return {
    node,
    // Only the newest text on a topic is spoken. What the stage opens on is not news.
    say(topic, text) {
      if (!latest.size) said.set(topic, text);
      latest.set(topic, text);
      wait();
    },
  };
}
