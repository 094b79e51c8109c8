// Statements as lists show them: who, the sentences, and where they appeared.
import { address } from "./address.js";
import { details, html } from "./dom.js";
import { paged } from "./paging.js";
import { sentences } from "./sentences.js";
import { ANONYMITIES, KINDS, SECTORS, STANCES, dateInWords } from "./words.js";

const UNSURE_BELOW = 0.5;

/** A name, linked to its page if it has one. A source that is not named says so. */
export function speaker({ name, source, kind, anonymity }) {
  if (!name) return html("i", { class: "aside" }, "The text does not settle who");
  const href = source && address(`sources/${source}`);
  const unnamed = kind === "anonymous" || kind === "group";
  return [
    html(href ? "a" : "span", { href, class: "speaker", dir: "auto" }, name),
    unnamed && html("span", { class: `chip ${kind}` }, KINDS[kind], anonymity && `: ${ANONYMITIES[anonymity].toLowerCase()}`),
  ];
}

function stance(name) {
  return name !== "asserts" && html("span", { class: `stance ${name}` }, STANCES[name]);
}

/** Who joins the speaker in a statement, and who relays it. */
function chain({ co_speakers: others = [], via, within = null }) {
  const relay = within !== null ? `according to ${via ?? "someone not identified"}` : via && `via ${via}`;
  return [
    others.length > 0 && html("span", { dir: "auto" }, `and ${others.join(" and ")}`),
    relay && html("span", { class: "relayed", dir: "auto" }, relay),
  ];
}

export function articleLink(row) {
  const href = address(`articles/${row.article}`, { statement: row.statement });
  return html("a", { href }, row.title || row.id || "Untitled");
}

/** `remarks` are further facts about it, and `sought` is the text that was searched for. */
export function statementItem(row, { remarks = [], sought } = {}) {
  const traceable = row.text && row.stance !== "unreachable" && row.stance !== "declines";
  const who = row.statement !== null && html("p", { class: "byline" },
    speaker({ ...row, name: row.speaker }),
    row.role && !row.speaker?.includes(row.role) && html("span", { class: "aside", dir: "auto" }, row.role),
    row.sector && html("span", { class: "chip" }, SECTORS[row.sector]),
    chain(row),
    stance(row.stance),
    row.confidence < UNSURE_BELOW && html("span", { class: "chip", title: "The model is not sure that they said this" }, "Unsure"));
  return html("li", {}, who,
    html("blockquote", { dir: "auto" }, sentences(row, sought)),
    details(articleLink(row), row.outlet, dateInWords(row.date),
      row.copy_of && html("a", { href: address(`articles/${row.copy_of}`) }, "a copy of an earlier story"),
      ...remarks,
      traceable && html("a", { href: address("trace", { text: row.text }) }, "Trace")));
}

/** Resolves to the first answer of a route that gives rows, and to the list of them. */
export async function statementList(route, parameters) {
  const container = html("ul", { class: "statements" });
  const draw = (row) => statementItem(row, { sought: parameters.text, remarks: [parameters.sentences && row.statement === null && "the writer’s own words"] });
  const { answer, more } = await paged({ route, parameters, key: "rows", container, draw });
  return { answer, list: [container, more] };
}
