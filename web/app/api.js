// Calls to the JSON API, which docs/serve.md describes.
import { queryString } from "./address.js";

const TOKEN = "sayso-token";

/** The server's latest status. */
export const server = {};

export const rememberToken = (token) => localStorage.setItem(TOKEN, token);
export const forgetToken = () => localStorage.removeItem(TOKEN);
export const hasToken = () => localStorage.getItem(TOKEN) !== null;

let tokenAsked = false;

function failure(code, message) {
  return Object.assign(new Error(message), { code });
}

/** Resolves to the reply's JSON, or to its text if it is a report. An error has the API's `code`. */
export async function call(method, route, parameters = {}, body = undefined) {
  const headers = tokenAsked && hasToken() ? { Authorization: `Bearer ${localStorage.getItem(TOKEN)}` } : {};
  const reply = await fetch(`api/v1/${route}${queryString(parameters)}`, { method, headers, body }).catch(() => {
    throw failure("unreachable", "The request could not be sent. Is sayso serve still running?");
  });
  // Storage is touched only once a server asks for a token, since a browser may have it turned off.
  if (reply.status === 401 && !tokenAsked) {
    tokenAsked = true;
    if (hasToken()) return call(method, route, parameters, body);
  }
  const isJson = reply.headers.get("Content-Type") === "application/json";
  const answer = await (isJson ? reply.json() : reply.text());
  if (reply.ok) return answer;
  throw failure(answer.error?.code, answer.error?.message ?? `The server refused this (${reply.status}).`);
}

export const get = (route, parameters) => call("GET", route, parameters);

export async function upload(route, file, parameters = {}) {
  if (file.size > server.max_upload_bytes) {
    const limit = server.max_upload_bytes / 2 ** 20;
    throw failure("too_large", `${file.name} is past the limit of ${limit} MiB (see --max-upload).`);
  }
  return call("POST", route, { name: file.name, ...parameters }, file);
}
