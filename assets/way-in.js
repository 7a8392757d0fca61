// Points the front page's button at the place that was left last. Streamlit calls this on every rerun.

const started = new WeakSet();

async function start(button, { api, start, ways }) {
  const arrival = Date.now();
  const load = (name) => import(`${location.origin}${api}/stage/${name}.js`);
  const [{ placeOf, watch }, { follow }, { setText }] = await Promise.all(["progress", "follow", "dom"].map(load));
  button.addEventListener("click", follow);
  watch(button, () => {
    const [last] = ways
      .map((way) => ({ ...way, ...placeOf(way.place) }))
      .filter(({ time, here }) => time <= (here ? arrival : Date.now())) // not the step that is under way on this page
      .sort((a, b) => b.time - a.time);
    setText(button, (last ?? start).label);
    button.href = last ? `${last.address}?${last.query}` : start.href;
  });
}

export default function ({ parentElement, data }) {
  const button = parentElement.querySelector(".way-in");
  if (!started.has(button)) start(button, data);
  started.add(button);
}
