// The page's link. The stage alone writes it, and leaves parameters that are not the lesson's.
// A rerun costs the server more than a frame, so Streamlit is told of a change only if the page shows it.

export function searchOf(query) {
  const pairs = Object.entries(query).flatMap(([name, values]) => values.map((value) => [name, value]));
  return String(new URLSearchParams(pairs)).replaceAll("%2C", ",");
}

// The link's values of these parameters, or else of all.
export function inLink(names) {
  const search = new URLSearchParams(location.search);
  const present = (names ?? [...search.keys()]).filter((name) => search.has(name));
  return Object.fromEntries(present.map((name) => [name, search.getAll(name)]));
}

export class Link {
  constructor(parameters) {
    this.parameters = parameters;
    this.watched = false; // by the open tab
    this.untold = false;
    this.path = location.pathname;
  }

  current() {
    return inLink(this.parameters);
  }

  // The link's settings if someone else has changed them since we last looked, or else null.
  news() {
    const query = this.current();
    if (location.pathname !== this.path || JSON.stringify(query) === this.seen) return null;
    this.seen = JSON.stringify(query);
    return query;
  }

  // `others` are changes to parameters that are not the lesson's. `rerun` is for when the page itself must change.
  write(query, { rerun = false, others = {} } = {}) {
    if (location.pathname !== this.path || JSON.stringify(this.current()) !== this.seen) return;
    const foreign = Object.entries(inLink()).filter(([name]) => !this.parameters.includes(name));
    const search = searchOf({ ...query, ...Object.fromEntries(foreign), ...others });
    if (`?${search}` === location.search && !rerun) return;
    history.replaceState(history.state, "", `?${search}`);
    this.seen = JSON.stringify(this.current());
    this.untold = true;
    if (rerun || this.watched) this.tell();
  }

  tell() {
    if (!this.untold || location.pathname !== this.path) return;
    this.untold = false;
    dispatchEvent(new PopStateEvent("popstate")); // Streamlit reruns on this, and adds no history entry
  }

  // Leave these settings one step back in the browser's history.
  keepInHistory(query) {
    this.write(query);
    history.pushState(history.state, "", location.href);
  }
}
