// Shows the page that the address names.
import { address, parseAddress } from "./address.js";
import { get, server } from "./api.js";
import { arriveAt, heading, html, notice, problem, put } from "./dom.js";
import { articlePage } from "./pages/article.js";
import { articlesPage } from "./pages/articles.js";
import { auditPage } from "./pages/audit.js";
import { comparePage, storedComparePage } from "./pages/compare.js";
import { correctionsPage } from "./pages/corrections.js";
import { draftPage } from "./pages/draft.js";
import { evidencePage } from "./pages/evidence.js";
import { searchPage } from "./pages/search.js";
import { signInPage } from "./pages/sign-in.js";
import { sourcePage } from "./pages/source.js";
import { sourcesPage } from "./pages/sources.js";
import { tracePage } from "./pages/trace.js";

// For each name, its page, and the page of one numbered item.
const PAGES = new Map([
  ["", [draftPage]],
  ["compare", [comparePage, storedComparePage]],
  ["articles", [articlesPage, articlePage]],
  ["search", [searchPage]],
  ["trace", [tracePage]],
  ["sources", [sourcesPage, sourcePage]],
  ["audit", [auditPage]],
  ["evidence", [evidencePage]],
  ["corrections", [correctionsPage]],
]);

const main = document.querySelector("main");
const scrollPositions = new Map();
let latest = null;
let shown = null;

function emptyArchive() {
  return [
    heading("The archive is empty"),
    notice(html("a", { href: address("articles") }, "Add some articles"), ", and you can search, trace and audit them."),
  ];
}

async function build({ name, id, parameters }) {
  const page = PAGES.get(name)?.[id ? 1 : 0];
  if (!page) return heading("There is no such page");
  try {
    if (!server.archive_exists) Object.assign(server, await get("status"));
    const needsArchive = ![draftPage, comparePage, articlesPage].includes(page);
    return needsArchive && !server.archive_exists ? emptyArchive() : await page(parameters, id);
  } catch (error) {
    if (error.code === "token_needed") return signInPage();
    if (error.code === "no_archive") server.archive_exists = false;
    return [heading("This page cannot be shown"), problem(error)];
  }
}

function markPlace(name) {
  for (const link of document.querySelectorAll(".masthead nav a")) {
    link.ariaCurrent = link.hash === address(name) ? "page" : null;
  }
  document.title = `${main.querySelector("h1")?.textContent ?? ""} · sayso`;
  if (!server.version) return;
  document.getElementById("about").textContent =
    `sayso ${server.version} · model ${server.model} · ${server.archive}${server.read_only ? " (read-only)" : ""}`;
}

// Each entry of the history is stamped, so that going back to it returns to the same place.
function stampHistory() {
  if (!history.state) history.replaceState(Math.random(), "");
  return history.state;
}

async function show() {
  const place = (latest = parseAddress(location.hash));
  scrollPositions.set(shown, scrollY);
  main.ariaBusy = "true";
  const content = await build(place);
  if (place !== latest) return;
  put(main, content);
  document.dispatchEvent(new Event("pagedrawn"));
  main.ariaBusy = "false";
  markPlace(place.name);
  shown = stampHistory();
  (main.querySelector("[data-focus]") ?? main).focus({ preventScroll: true });
  scrollTo(0, scrollPositions.get(shown) ?? 0);
  const target = main.querySelector("[data-arrive]");
  if (target && !scrollPositions.has(shown)) arriveAt(target);
}

// A link within a page must not replace the page's address.
main.addEventListener("click", (event) => {
  const href = event.target.closest("a")?.getAttribute("href");
  if (!href?.startsWith("#") || href.startsWith("#/")) return;
  event.preventDefault();
  arriveAt(document.getElementById(href.slice(1)));
});

history.scrollRestoration = "manual";
window.addEventListener("hashchange", show);
window.addEventListener("refresh", show);
show();
