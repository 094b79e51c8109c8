// Showing and saving the server's HTML reports, so that the application draws none of them itself.
import { get } from "./api.js";
import { html } from "./dom.js";
import { button } from "./forms.js";
import { toast } from "./toast.js";

const BYTE_ORDER_MARK = "\uFEFF"; // by which Excel knows UTF-8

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

export function exportButton(route, parameters, name) {
  const onclick = () => get(route, { ...parameters, format: "csv" }).then(
    (table) => download(new Blob([BYTE_ORDER_MARK, table], { type: "text/csv" }), `${name}.csv`),
    (error) => toast(error.message));
  return button("Export all as CSV", { onclick });
}
