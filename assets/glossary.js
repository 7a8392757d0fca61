// Shows the glossary's entries, and goes to the one that the link names. Streamlit calls this on every rerun.

export default function ({ parentElement, data }) {
  const list = parentElement.querySelector(".term-list");
  list.innerHTML = data; // the glossary's own words, escaped by Python
  const named = list.querySelector("[aria-current]");
  if (!named) return;
  requestAnimationFrame(async () => {
    await document.fonts.ready; // the formulas above it have their height now
    named.scrollIntoView({ block: "center" });
    named.focus({ preventScroll: true });
  });
}
