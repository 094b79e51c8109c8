// The archive: adding files to it, and the articles that it holds.
import { parseAddress, refresh } from "../address.js";
import { get, server, upload } from "../api.js";
import { aside, details, figures, heading, html, problem, put, section } from "../dom.js";
import { dropZone } from "../drop.js";
import { articleFields, queryForm, submit } from "../forms.js";
import { paged } from "../paging.js";
import { articleLink } from "../statements.js";
import { counted, dateInWords, dateRange, noun, number } from "../words.js";

// These outlast the page, so that an upload goes on while the user looks elsewhere.
const log = html("ul", { class: "log", role: "log", "aria-label": "Files added" });
let queue = Promise.resolve();

function outcome({ added, updated, unchanged, copies, not_english: foreign, skipped }) {
  const parts = [[added, "added"], [updated, `stored as ${noun(updated, "a new version of an article", "new versions of articles")} already here`], [unchanged, "already stored"],
    [copies, `marked as ${noun(copies, "a copy", "copies")}`], [foreign, "not in English"], [skipped, "skipped"]];
  return parts.filter(([count]) => count).map(([count, what]) => `${number(count)} ${what}`).join(", ");
}

async function addFile(file, state) {
  put(state, "reading…");
  try {
    const answer = await upload("articles", file);
    put(state, outcome(answer), answer.problems.map((message) => problem({ message })), answer.notices.map((message) => aside(message)));
  } catch (error) {
    put(state, "failed", problem(error));
  }
}

function add(files) {
  for (const file of files) {
    const state = html("div", {}, "waiting");
    log.append(html("li", {}, html("b", { dir: "auto" }, file.name), state));
    queue = queue.then(() => addFile(file, state));
  }
  queue = queue.then(() => parseAddress(location.hash).name === "articles" && refresh());
}

function entry(article) {
  return html("li", {},
    html("p", { class: "headline", dir: "auto" }, articleLink(article)),
    details(article.outlet, dateInWords(article.date), article.section, counted(article.statements, "statement"),
      article.version > 1 && `version ${article.version}`, article.copy_of && "a copy of an earlier story"));
}

async function holdings(parameters) {
  const overview = await get("overview");
  const container = html("ul", { class: "statements" });
  const listing = await paged({ route: "articles", parameters, key: "articles", container, draw: entry }).then(
    ({ answer, more }) => section(`${counted(answer.total, "article")}, the newest first`, container, more), problem);
  const outlets = overview.outlets.filter(({ name }) => name).length;
  const counts = [[overview.articles, "article"], [overview.statements, "statement"], [overview.sources, "named source"], [outlets, "outlet"]];
  return [
    figures(...counts.map(([count, what]) => [number(count), noun(count, what)])),
    details(dateRange(overview.first_date, overview.last_date)),
    queryForm("articles", articleFields(parameters, overview), submit("Narrow", { class: "" })),
    listing,
  ];
}

export async function articlesPage(parameters) {
  const hint = "Documents, web pages, feeds, database exports, CSV and JSON Lines, zipped or not";
  return [
    heading("The archive", `The articles in ${server.archive}. Adding a file twice stores nothing twice.`),
    !server.read_only && [dropZone({ prompt: "Drop files or folders to add them, or choose some", hint, many: true, take: add }), log],
    server.archive_exists && (await holdings(parameters)),
  ];
}
