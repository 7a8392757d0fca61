// A request to one of the app's own routes. Any failure is an Error whose message is a sentence to show.

export const UNREACHABLE = "The server does not answer. Check that Argmin Lab is still running, then try again.";

export async function post(address, body, signal) {
  const response = await fetch(address, { method: "POST", body, signal }).catch(() => null);
  if (!response) throw new Error(UNREACHABLE);
  if (!response.ok) throw new Error(await response.text());
  return response;
}
