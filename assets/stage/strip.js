// The strip under the stage: a sentence, or a tour step or challenge with its buttons.

import { byPosition, el, Parts, setText } from "./dom.js";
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
  const buttons = (name) => new Parts(el("div", { class: name }), byPosition, () => makeLink(stage));
  const [answers, links] = [buttons("stage-answers"), buttons("stage-links")];
  const heading = el("span", { class: "stage-heading" });
  const definition = makeDefinition(stage);
  const [lead, text] = ["b", "span"].map((tag) => makeMarkedText(tag, stage));
  const words = el("p", { "aria-live": "polite" }, heading, lead.node, " ", text.node);
  const click = () => node.scrollIntoView({ block: "start", behavior: "smooth" });
  const more = el("button", { type: "button", class: "stage-more", click }, "More below ↓");
  const node = el("div", { class: "stage-strip" }, el("div", {}, words, answers.container), links.container, more);
  return {
    node,
    update(strip) {
      node.dataset.tone = strip.tone;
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
