// Fetches the course map's cards and thumbnails, shows progress on them, and follows their links.
// Streamlit calls this on every rerun and theme change.

const STAGE_READY = '[data-stage][aria-busy="false"]';
const watched = new WeakSet();
const load = (api, name) => import(`${location.origin}${api}/stage/${name}.js`);

// A new server computes a scene for each thumbnail. So they go one at a time, and never before the stage.
async function fetchThumbnails(map, api) {
  const { isDark } = await load(api, "dom");
  for (const image of map.querySelectorAll("img")) {
    while (map.isConnected && !document.querySelector(STAGE_READY)) await new Promise((go) => setTimeout(go, 100));
    if (!map.isConnected) return;
    const source = `${image.dataset.source}?theme=${isDark(map) ? "dark" : "light"}`;
    if (image.getAttribute("src") === source) continue;
    image.src = source;
    await image.decode().catch(() => {}); // a card does without its picture
  }
}

async function fill(map, api) {
  const [cards, { follow }, { tally }] = await Promise.all([
    fetch(`${api}/course-map`),
    load(api, "follow"),
    load(api, "tally"),
  ]);
  map.innerHTML = await cards.text();
  map.addEventListener("click", follow);
  tally(map);
  const sight = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    sight.disconnect();
    map.dataset.seen = "true";
    fetchThumbnails(map, api);
  });
  sight.observe(map);
}

export default function ({ parentElement, data }) {
  const map = parentElement.querySelector(".course");
  if (map.dataset.seen) fetchThumbnails(map, data.api);
  if (!watched.has(map)) fill(map, data.api);
  watched.add(map);
}
