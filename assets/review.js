// Keeps a review's attempt in the link. Streamlit's own writes would each add an entry to the browser's history.

export default function ({ parentElement, data: { path, query, names } }) {
  if (!location.pathname.includes(`/${path}`)) return;
  const before = new URLSearchParams(location.search);
  const foreign = [...before].filter(([name]) => !(name in query) && !names.includes(name));
  const after = new URLSearchParams([...Object.entries(query), ...foreign]);
  if (String(after) === String(before)) return;
  // A link that names no questions yet is a new attempt, which starts at the top.
  if (!before.has("ask")) parentElement.closest('[data-testid="stMain"]').scrollTo(0, 0);
  history.replaceState(history.state, "", `?${String(after).replaceAll("%2C", ",")}`);
  dispatchEvent(new PopStateEvent("popstate")); // Streamlit reruns on this
}
