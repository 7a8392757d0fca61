// Small helpers for building the stage. Strings always become text, never markup.

export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// Scrolls smoothly, unless the visitor has asked for less motion.
export function scrollTo(node, block) {
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  node.scrollIntoView({ block, behavior: still ? "instant" : "smooth" });
}

// Streamlit tells a component nothing of the theme but its colors.
export const isDark = (node) => getComputedStyle(node).color.match(/\d+/)[0] > 128;

export const byPosition = (_item, i) => i;

// Keeps a container's children in step with a list. `make` returns { node, update, close? }.
// A part lives as long as its key does, so a control keeps its focus and a chart its plot.
export class Parts {
  constructor(container, keyOf, make) {
    Object.assign(this, { container, keyOf, make, parts: new Map() });
  }

  update(items, ...context) {
    const keys = items.map(this.keyOf);
    for (const [key, part] of this.parts) {
      if (keys.includes(key)) continue;
      part.close?.();
      part.node.remove();
      this.parts.delete(key);
    }
    keys.forEach((key, i) => {
      if (!this.parts.has(key)) this.parts.set(key, this.make(items[i]));
      const { node } = this.parts.get(key);
      if (this.container.children[i] !== node) this.container.insertBefore(node, this.container.children[i] ?? null);
    });
    return Promise.all(keys.map((key, i) => this.parts.get(key).update?.(items[i], ...context)));
  }
}
