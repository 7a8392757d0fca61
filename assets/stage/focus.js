// Keeps the keyboard's place when a frame replaces, moves or hides what had the focus.

const FOCUSABLE = "button, select, input, textarea, [tabindex]";
const REGIONS = ".stage-strip, .stage-bar, .stage-controls, .stage-columns";
const IDENTITY = ["name", "data-exact", "data-handle"];

const identity = (node) =>
  [node.tagName, ...IDENTITY.map((name) => node.getAttribute(name)), node.getAttribute("value")].join();

let leaving = null; // what had the focus in a part of the page that is about to be replaced whole

export function handOnFocus(part) {
  leaving = part.contains(document.activeElement) ? document.activeElement : null;
}

// The file field takes the focus from the stage that it replaces, and the other way around.
export function inheritFocus(heir) {
  if (leaving?.closest(".upload") && heir.closest(".upload")) return; // the field has only moved into its tab
  if (leaving && [leaving, document.body].includes(document.activeElement)) heir.focus({ preventScroll: true });
  leaving = null;
}

// Call it before drawing, and what it returns afterwards.
export function rememberFocus(root) {
  const node = document.activeElement;
  if (!root.contains(node)) return () => leaving && inheritFocus(root.querySelector(FOCUSABLE));
  const region = node.closest(REGIONS) ?? root.querySelector(".stage-strip");
  return () => {
    const now = document.activeElement;
    if (now !== document.body && !now.closest("[hidden], .stage-veiled")) return;
    const near = [...region.querySelectorAll(FOCUSABLE)];
    const twins = near.filter((other) => identity(other) === identity(node));
    for (const heir of [node, ...twins, ...near, ...root.querySelectorAll(FOCUSABLE)]) {
      if (!heir.checkVisibility({ visibilityProperty: true })) continue;
      heir.focus({ preventScroll: true });
      if (heir === document.activeElement) return;
    }
  };
}
