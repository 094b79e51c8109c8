// The application's addresses. They follow the #, so they never reach the server.

/** "?name=value", without the values that are empty. A list repeats its name. */
export function queryString(parameters) {
  const given = Object.entries(parameters)
    .flatMap(([name, values]) => [values].flat().map((value) => [name, value]))
    .filter(([, value]) => value || value === 0);
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

export const address = (path, parameters = {}) => `#/${path}${queryString(parameters)}`;

export function parseAddress(hash) {
  const [, name = "", id, query] = /^#\/([a-z]*)(?:\/(\d+))?(?:\?(.*))?$/s.exec(hash) ?? [];
  return { name, id, parameters: Object.fromEntries(new URLSearchParams(query)) };
}

/** Draws the current page again. */
export const refresh = () => window.dispatchEvent(new Event("refresh"));

export function go(hash) {
  if (location.hash === hash) refresh();
  else location.hash = hash;
}
