// Links that are meant for other people.

// `joinOrigin` is empty, unless the server lets other people in.
export const forOthers = (address, joinOrigin) => address.replace(location.origin, joinOrigin || location.origin);
export const isLocal = (address) => ["localhost", "127.0.0.1"].includes(new URL(address).hostname);

// Returns what to say. navigator.clipboard is missing on a classroom's plain http, and this way is not.
export function copyField(field) {
  const focused = document.activeElement;
  field.select();
  const copied = document.execCommand("copy");
  focused.focus();
  return copied ? "The link is copied." : "Copy the link from the field.";
}
