// The learner's progress, in localStorage. The format is in docs/progress.md.
// Each fact has a key of its own. So nothing is read and written back, and no tab or release overwrites another's.

const ALL_VERSIONS = "argmin-lab/progress/";
const PREFIX = `${ALL_VERSIONS}1/`;

const unsaved = new Map(); // what the browser refused to store; it lasts as long as the page
const watchers = new Map();

// Storage throws when it is blocked or full, and JSON when it is damaged.
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

function announce() {
  for (const [node, show] of watchers) {
    if (node.isConnected) show();
    else watchers.delete(node);
  }
}

const read = (key) => unsaved.get(key) ?? attempt(() => JSON.parse(localStorage.getItem(PREFIX + key)));

function write(key, value) {
  unsaved.set(key, value);
  attempt(() => {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  });
  announce();
}

export const isDone = (task) => read(`done/${task}`) === true;
export const setDone = (task) => write(`done/${task}`, true);
export const setPlace = (place, query) => write(`place/${place}`, { query, time: Date.now() });
export const isSaved = () => !unsaved.size;

export function placeOf(place) {
  const { query, time } = read(`place/${place}`) ?? {};
  return typeof query === "string" && typeof time === "number" ? { query, time } : null;
}

export function reset() {
  unsaved.clear();
  for (const key of attempt(() => Object.keys(localStorage)) ?? [])
    if (key.startsWith(ALL_VERSIONS)) localStorage.removeItem(key);
  announce();
}

// Calls `show` now, and after each change in any tab, for as long as `node` is on the page.
export function watch(node, show) {
  watchers.set(node, show);
  show();
}

for (const news of ["storage", "pageshow"]) addEventListener(news, announce);
