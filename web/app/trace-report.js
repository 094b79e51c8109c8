// A trace as one file that needs no server and runs no script.
import { details, html } from "./dom.js";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'";
const FILTERS = { outlet: "Outlet", section: "Section", author: "Author", date: "Date", since: "From", until: "Until" };

/** Takes out what only works in the application: buttons, and links to its other pages. */
function inert(main) {
  for (const control of main.querySelectorAll('button, a[href^="#/trace"]')) control.parentElement.remove();
  for (const link of main.querySelectorAll('a[href^="#/"]')) link.removeAttribute("href");
  for (const folded of main.querySelectorAll("details")) folded.open = true;
  return main;
}

export function traceReport(parameters, findings) {
  const styles = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
  const filters = Object.entries(FILTERS).map(([name, label]) => parameters[name] && `${label}: ${parameters[name]}`);
  // The page's own policy would refuse a style element, so that one is written as text.
  const head = [
    html("meta", { charset: "utf-8" }),
    html("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    html("meta", { "http-equiv": "Content-Security-Policy", content: POLICY }),
    html("title", {}, `Trace: ${parameters.text}`),
  ].map((element) => element.outerHTML);
  const body = html("body", {},
    inert(html("main", {}, html("header", {}, html("h1", { dir: "auto" }, parameters.text), details("A trace by sayso", ...filters)), findings)),
    document.querySelector(".colophon").cloneNode(true));
  return `<!doctype html>\n<html lang="en"><head>${head.join("")}<style>${styles.join("\n")}</style></head>${body.outerHTML}</html>\n`;
}
