// Marks what is done in Streamlit's own links. They come and go as menus and tabs open, so the marks are a style sheet.
// Streamlit calls this on every rerun. The sheet is made once, and outlasts a change of page.

const NAVIGATION = ':is([data-testid^="stTopNav"], [data-testid="stSidebarNavLink"])';

function* rules(links, isDone) {
  for (const [address, goals] of Object.entries(links)) {
    const reached = goals.filter(({ tasks }) => tasks.every(isDone));
    const [icons, words] = [reached.map((goal) => goal.icon), reached.map((goal) => `, ${goal.words}`)];
    if (reached.length)
      yield `a${NAVIGATION}[href$="${address}"]::after { content: "${icons.join("")}" / "${words.join("")}" }`;
    for (const task of goals.flatMap(({ tasks }) => tasks).filter(isDone))
      yield `.st-key-task-${task.replaceAll("/", "-")} { --mark: var(--done) }`;
  }
}

export default async function ({ data }) {
  if (document.getElementById("progress-marks")) return;
  const sheet = document.head.appendChild(Object.assign(document.createElement("style"), { id: "progress-marks" }));
  const load = (name) => import(`${location.origin}${data.api}/stage/${name}.js`);
  const [{ isDone, watch }, { setText }] = await Promise.all(["progress", "dom"].map(load));
  const links = await (await fetch(`${data.api}/goals`)).json();
  watch(sheet, () => setText(sheet, [...rules(links, isDone)].join("\n")));
}
