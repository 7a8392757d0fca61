// Goes to one of the app's pages, without reloading.

export function go(address, how = "pushState") {
  history[how]({}, "", address);
  dispatchEvent(new PopStateEvent("popstate")); // Streamlit goes to the page that the address names
}

// The same, for a click on a link.
export function follow(event) {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(link.href);
}
