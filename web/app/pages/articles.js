// The archive: adding files to it, and the articles that it holds.
import { address, parseAddress, refresh } from "../address.js";
import { get, server, upload } from "../api.js";
import { aside, details, figures, heading, html, problem, put, section } from "../dom.js";
import { dropZone } from "../drop.js";
import { readingProblem } from "../encoding.js";
import { articleFields, field, input, queryForm, submit } from "../forms.js";
import { paged } from "../paging.js";
import { articleLink } from "../statements.js";
import { counted, dateInWords, dateRange, noun, number } from "../words.js";

// These outlast the page, so that an upload goes on while the user looks elsewhere.
const log = html("ul", { class: "log", role: "log", "aria-label": "Files added" });
const keep = input("keep", "", { placeholder: "desk, topic" });
let queue = Promise.resolve();

function outcome({ added, updated, unchanged, copies, not_english: foreign, skipped }) {
  const parts = [[added, "added"], [updated, `stored as ${noun(updated, "a new version of an article", "new versions of articles")} already here`], [unchanged, "already stored"],
    [copies, `marked as ${noun(copies, "a copy", "copies")}`], [foreign, "not in English"], [skipped, "skipped"]];
  return parts.filter(([count]) => count).map(([count, what]) => `${number(count)} ${what}`).join(", ");
}

async function addFile(file, state) {
  put(state, "reading…");
  const trouble = (error) => readingProblem(error, [file], (_, declared) => enqueue([[declared, state]]));
  try {
    const answer = await upload("articles", [["file", file]], { keep: keep.value.split(",").map((name) => name.trim()) });
    // Every record that the encoding spoilt has the same advice, which is offered once.
    const advised = answer.problems.find((message) => message.includes("--encoding"));
    put(state, outcome(answer), advised && trouble({ message: advised }),
      answer.problems.filter((message) => message !== advised).map((message) => problem({ message })), answer.notices.map((message) => aside(message)));
  } catch (error) {
    put(state, "failed", trouble(error));
  }
}

function enqueue(uploads) {
  for (const [file, state] of uploads) {
    put(state, "waiting");
    queue = queue.then(() => addFile(file, state));
  }
  queue = queue.then(() => parseAddress(location.hash).name === "articles" && refresh());
}

function add(files) {
  enqueue(files.map((file) => {
    const state = html("div");
    log.append(html("li", {}, html("b", { dir: "auto" }, file.name), state));
    return [file, state];
  }));
}

function entry(article) {
  return html("li", {},
    html("p", { class: "headline", dir: "auto" }, articleLink(article)),
    details(article.outlet, dateInWords(article.date), article.section, counted(article.statements, "statement"),
      article.analyzed === false && "not in English, so not analysed",
      article.version > 1 && html("a", { href: address(`compare/${article.article}`, { version: article.version }) }, `version ${article.version}: what changed`),
      article.copy_of && "a copy of an earlier story"));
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
    overview.outdated > 0 && notice(`Another release analysed ${counted(overview.outdated, "article")}. Run `, html("code", {}, "sayso reanalyze"), " to correct them."),
    queryForm("articles", articleFields(parameters, overview), submit("Narrow", { class: "" })),
    listing,
  ];
}

export async function articlesPage(parameters) {
  const hint = "Documents, web pages, feeds, database exports, spreadsheets and JSON Lines, zipped or not";
  return [
    heading("The archive", `The articles in ${server.archive}. Adding a file twice stores nothing twice.`),
    !server.read_only && [
      dropZone({ prompt: "Drop files or folders to add them, or choose some", hint, many: true, take: add }),
      html("div", { class: "inline" }, field("Columns of your own to keep, for the audit to compare by", keep)),
      log,
    ],
    server.archive_exists && (await holdings(parameters)),
  ];
}
