// Fetches the course map's cards and thumbnails, shows progress on them, and follows their links.
// Streamlit calls this on every rerun and theme change.

const STAGE_READY = '[data-stage][aria-busy="false"]';
const watched = new WeakSet();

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

async function fill(map, api) {
  const load = (name) => import(`${location.origin}${api}/stage/${name}.js`);
  const [cards, { follow }, { tally }] = await Promise.all([fetch(`${api}/course-map`), load("follow"), load("tally")]);
  map.innerHTML = await cards.text();
  map.addEventListener("click", follow);
  tally(map);
  const sight = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    sight.disconnect();
    map.dataset.seen = "true";
    fetchThumbnails(map);
  });
  sight.observe(map);
}

export default function ({ parentElement, data }) {
  const map = parentElement.querySelector(".course");
  if (map.dataset.seen) fetchThumbnails(map);
  if (!watched.has(map)) fill(map, data.api);
  watched.add(map);
}
