// Follows the course map's links without reloading the page, shows progress, and fetches its thumbnails.
// Streamlit calls this on every rerun and theme change.

const STAGE_READY = '[data-stage][aria-busy="false"]';
const watched = new WeakSet();

async function connect(map, api) {
  const load = (name) => import(`${location.origin}${api}/stage/${name}.js`);
  const [{ follow }, { tally }] = await Promise.all(["follow", "tally"].map(load));
  map.addEventListener("click", follow);
  tally(map);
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

export default function ({ parentElement, data }) {
  const map = parentElement.querySelector(".course");
  if (map.dataset.seen) fetchThumbnails(map);
  if (watched.has(map)) return;
  watched.add(map);
  connect(map, data.api);
  const sight = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    sight.disconnect();
    map.dataset.seen = "true";
    fetchThumbnails(map);
  });
  sight.observe(map);
}
