// Calls to the JSON API, which docs/serve.md describes.
import { queryString } from "./address.js";

const TOKEN = "sayso-token";

/** The server's latest status. */
export const server = {};

export const rememberToken = (token) => localStorage.setItem(TOKEN, token);
export const forgetToken = () => localStorage.removeItem(TOKEN);
const hasToken = () => localStorage.getItem(TOKEN) !== null;

let tokenAsked = false;

function failure(code, message) {
  return Object.assign(new Error(message), { code });
}

/** Resolves to the reply's JSON, to a report's text, or to any other file as a Blob. An error has the API's `code`. */
export async function call(method, route, parameters = {}, body = undefined) {
  const headers = tokenAsked && hasToken() ? { Authorization: `Bearer ${localStorage.getItem(TOKEN)}` } : {};
  const reply = await fetch(`api/v1/${route}${queryString(parameters)}`, { method, headers, body }).catch(() => {
    const cause = body instanceof FormData ? " If a file has changed since you chose it, choose it again." : "";
    throw failure("unreachable", `The request could not be sent. Is sayso serve still running?${cause}`);
  });
  // Storage is touched only once a server asks for a token, since a browser may have it turned off.
  if (reply.status === 401 && !tokenAsked) {
    tokenAsked = true;
    if (hasToken()) return call(method, route, parameters, body);
  }
  const type = reply.headers.get("Content-Type") ?? "";
  const answer = await (type === "application/json" ? reply.json() : type.startsWith("text/html") ? reply.text() : reply.blob());
  if (reply.ok) return answer;
  throw failure(answer.error?.code, answer.error?.message ?? `The server refused this (${reply.status}).`);
}

export const get = (route, parameters) => call("GET", route, parameters);

/** `parts` are pairs of a role, such as "file", and a file. */
export async function upload(route, parts, parameters = {}) {
  const body = new FormData();
  for (const [role, file] of parts) body.append(role, file);
  if (parts.reduce((size, [, file]) => size + file.size, 0) > server.max_upload_bytes) {
    const what = parts.length > 1 ? "These files together are" : `${parts[0][1].name} is`;
    throw failure("too_large", `${what} past the limit of ${server.max_upload_bytes / 2 ** 20} MiB (see --max-upload).`);
  }
  return call("POST", route, parameters, body);
}
