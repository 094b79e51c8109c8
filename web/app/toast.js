// A short message at the foot of the window, perhaps with a way to undo what it reports.
import { html, put } from "./dom.js";
import { button } from "./forms.js";

const element = document.getElementById("toast");

export function toast(message, action = null) {
  const close = button("✕", { "aria-label": "Dismiss", onclick: () => put(element) });
  put(element, html("span", { dir: "auto" }, message), action, close);
}

window.addEventListener("hashchange", () => put(element));
