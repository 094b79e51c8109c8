// Showing and saving the server's HTML reports, so that the application draws none of them itself.
import { html } from "./dom.js";
import { button } from "./forms.js";

/** The body of a report. A template keeps the rest inert; this page has the same styles and script. */
export function reportBody(report) {
  const template = html("template");
  template.innerHTML = report;
  return html("div", { class: "report" }, [...template.content.querySelector("main").children]);
}

export function saveButton(report, name) {
  function onclick() {
    const href = URL.createObjectURL(new Blob([report], { type: "text/html" }));
    html("a", { href, download: `${name}.html` }).click();
    URL.revokeObjectURL(href);
  }
  return button("Save this report", { onclick });
}
