// The page's link. The stage alone writes it, and leaves parameters that are not the lesson's.

export class Link {
  constructor(parameters) {
    this.parameters = parameters;
    this.path = location.pathname;
  }

  current() {
    const search = new URLSearchParams(location.search);
    return Object.fromEntries(this.parameters.filter((name) => search.has(name)).map((n) => [n, search.getAll(n)]));
  }

  // The link's settings if someone else has changed them since we last looked, or else null.
  news() {
    const query = this.current();
    if (location.pathname !== this.path || JSON.stringify(query) === this.seen) return null;
    this.seen = JSON.stringify(query);
    return query;
  }

  searchFor(query) {
    const ours = Object.entries(query).flatMap(([name, values]) => values.map((value) => [name, value]));
    const others = [...new URLSearchParams(location.search)].filter(([name]) => !this.parameters.includes(name));
    return `?${new URLSearchParams([...ours, ...others])}`.replaceAll("%2C", ",");
  }

  write(query, evenIfSame = false) {
    if (location.pathname !== this.path || JSON.stringify(this.current()) !== this.seen) return;
    const search = this.searchFor(query);
    if (search === location.search && !evenIfSame) return;
    history.replaceState(history.state, "", search);
    this.seen = JSON.stringify(this.current());
    dispatchEvent(new PopStateEvent("popstate")); // Streamlit reruns on this, and adds no history entry
  }

  // Leave these settings one step back in the browser's history.
  keepInHistory(query) {
    this.write(query);
    history.pushState(history.state, "", location.href);
  }
}
