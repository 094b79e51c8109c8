// Showing and saving the server's HTML reports, so that the application draws none of them itself.
import { html } from "./dom.js";
import { button } from "./forms.js";

/** The body of a report. A template keeps the rest inert; this page has the same styles and script. */
export function reportBody(report) {
  const template = html("template");
  template.innerHTML = report;
  return html("div", { class: "report" }, [...template.content.querySelector("main").children]);
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** `report` is its text, or a function that gives that. */
export function saveButton(report, name) {
  const onclick = () => download(new Blob([typeof report === "function" ? report() : report], { type: "text/html" }), `${name}.html`);
  return button("Save this report", { onclick });
}
