// The strip under the stage: a sentence, or a tour step or challenge with its buttons.

import { el, Parts, scrollTo, setText } from "./dom.js";
import { makeDefinition, makeMarkedText } from "./terms.js";

function makeLink(stage) {
  let action;
  const node = el("button", { type: "button", click: () => stage.send(action) });
  return {
    node,
    update({ label, query, guide, primary }) {
      setText(node, label);
      node.classList.toggle("stage-primary", primary);
      action = query ? { query } : { change: { guide: [guide] } };
    },
  };
}

export function makeStrip(stage) {
  const keyOf = ({ label }, i) => `${i}${label}`; // the focus must not stay on a button that now means something else
  const buttons = (name) => new Parts(el("div", { class: name }), keyOf, () => makeLink(stage));
  const [answers, links] = [buttons("stage-answers"), buttons("stage-links")];
  const heading = el("span", { class: "stage-heading" });
  const definition = makeDefinition(stage);
  const [lead, text] = ["b", "span"].map((tag) => makeMarkedText(tag, stage));
  const words = el("p", {}, heading, lead.node, " ", text.node);
  const click = () => scrollTo(node, "start");
  const more = el("button", { type: "button", class: "stage-more", click }, "More below ↓");
  const node = el("div", { class: "stage-strip" }, el("div", {}, words, answers.container), links.container, more);
  return {
    node,
    update(strip) {
      node.dataset.tone = strip.tone;
      node.classList.toggle("stage-touring", Boolean(strip.heading) && !strip.judged);
      stage.voice.say("strip", [strip.heading, strip.lead, strip.text].filter(Boolean).join(" "));
      if (strip.answers.length && strip.heading !== heading.textContent && getComputedStyle(node).position === "sticky")
        scrollTo(stage.columns.container, "start"); // on a phone, the picture that the question is about
      more.hidden = Boolean(strip.heading);
      setText(heading, strip.heading);
      const { terms } = stage.frame;
      lead.update(strip.lead, terms?.lead ?? []);
      text.update(strip.text, terms?.text ?? []);
      definition.update(terms);
      answers.update(strip.answers);
      links.update(strip.links);
    },
  };
}
