// Follows the course map's links without reloading the page, and fetches its thumbnails.
// Streamlit calls this on every rerun and theme change.

const STAGE_READY = '[data-stage][aria-busy="false"]';
const watched = new WeakSet();

function follow(event) {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  history.pushState({}, "", link.href);
  dispatchEvent(new PopStateEvent("popstate")); // Streamlit goes to the page that the address names
}

// A new server computes a scene for each thumbnail. So they go one at a time, and never before the stage.
async function fetchThumbnails(map) {
  for (const image of map.querySelectorAll("img")) {
    while (map.isConnected && !document.querySelector(STAGE_READY)) await new Promise((go) => setTimeout(go, 100));
    if (!map.isConnected) return;
    const [red] = getComputedStyle(map).color.match(/\d+/);
    const source = `${image.dataset.source}?theme=${red > 128 ? "dark" : "light"}`;
    if (image.getAttribute("src") === source) continue;
    image.src = source;
    await image.decode().catch(() => {}); // a card does without its picture
  }
}

export default function ({ parentElement }) {
  const map = parentElement.querySelector(".course");
  if (map.dataset.seen) fetchThumbnails(map);
  if (watched.has(map)) return;
  watched.add(map);
  map.addEventListener("click", follow);
  const sight = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    sight.disconnect();
    map.dataset.seen = "true";
    fetchThumbnails(map);
  });
  sight.observe(map);
}
