// Streamlit calls this on every rerun and theme change. The part is made once for each element.

const parts = new WeakMap();

async function start(parent, config, signal) {
  const { make } = await import(`${location.origin}${config.api}/stage/${config.part}.js`);
  if (signal.aborted) return;
  const node = make(config, signal);
  parent.append(node);
  signal.addEventListener("abort", () => node.remove());
}

export default function ({ parentElement, data }) {
  if (!parts.has(parentElement)) {
    parts.set(parentElement, new AbortController());
    start(parentElement, data, parts.get(parentElement).signal);
  }
  return () => {
    parts.get(parentElement)?.abort();
    parts.delete(parentElement);
  };
}
