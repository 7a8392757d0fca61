// Glossary terms: marks in the strip's text, and the definition that any link to a term opens in place.

import { el, Parts, setText } from "./dom.js";

const TERM = 'a[href*="/glossary?term="]';
const UNREACHABLE = "The definition could not be fetched. Check that the app is still running, and try again.";

// A piece is some plain text and the term after it. It lasts while its term does, and so keeps the focus.
function makePiece({ entry }, { config }) {
  const before = document.createTextNode("");
  const href = entry && `${config.api.replace(/api$/, "glossary")}?term=${entry}`;
  const term = entry ? el("a", { href, "aria-haspopup": "dialog" }) : el("span");
  return {
    node: el("span", {}, before, term),
    update(piece) {
      setText(before, piece.before);
      setText(term, piece.term);
    },
  };
}

export function makeMarkedText(tag, stage) {
  const pieces = new Parts(
    el(tag),
    ({ entry }) => entry,
    (piece) => makePiece(piece, stage),
  );
  return {
    node: pieces.container,
    update(text, marks) {
      const letters = [...text]; // Python counts an emoji as one
      const cut = (start, end) => letters.slice(start, end).join("");
      const all = [...marks, [letters.length, letters.length, ""]];
      pieces.update(
        all.map(([start, end, entry], i) => ({ entry, before: cut(all[i - 1]?.[1], start), term: cut(start, end) })),
      );
    },
  };
}

export function makeDefinition(stage) {
  const card = el("div", { class: "term-card term-popover", popover: "auto", role: "dialog", tabindex: "-1" });
  let source; // the link that was last used
  let dismissed; // the link whose definition the last press closed
  let brief = false;

  async function open(link) {
    source = link;
    const entry = new URL(link.href).searchParams.get("term");
    const address = `${stage.config.api}/definition/${entry}${brief && stage.root.contains(link) ? "?brief" : ""}`;
    const html = await fetch(address)
      .then((response) => (response.ok ? response.text() : UNREACHABLE))
      .catch(() => UNREACHABLE);
    if (source !== link || !link.isConnected) return;
    card.hidePopover();
    card.innerHTML = html; // the glossary's own words, escaped by Python
    card.ariaLabel = link.textContent;
    card.showPopover({ source: link });
    card.focus({ preventScroll: true });
  }

  function click(event) {
    const link = event.target.closest(TERM);
    if (!link || card.contains(link) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (!card.isConnected) stage.root.append(card);
    if (!event.detail || link !== dismissed) open(link); // a key's click has no detail
  }

  const press = () => {
    dismissed = card.matches(":popover-open") && source;
  };
  const { signal } = stage.events;
  addEventListener("pointerdown", press, { signal, capture: true });
  addEventListener("click", click, { signal });
  return {
    update(terms) {
      const wasBrief = brief;
      brief = Boolean(terms?.brief);
      if (source && (!source.isConnected || !terms || brief !== wasBrief)) {
        card.hidePopover();
        source = undefined;
      }
    },
  };
}
