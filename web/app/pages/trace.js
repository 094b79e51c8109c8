// Where a claim came from, and who confirmed or denied it.
import { refresh } from "../address.js";
import { call, get, server } from "../api.js";
import { claimTimeline } from "../claim-timeline.js";
import { aside, details, figures, heading, html, notice, problem, section } from "../dom.js";
import { articleFields, button, queryForm, searchBox } from "../forms.js";
import { saveButton } from "../reports.js";
import { speaker, statementItem } from "../statements.js";
import { toast } from "../toast.js";
import { traceReport } from "../trace-report.js";
import { counted, dateInWords, noun, number } from "../words.js";

const RELATIONS = { quotation: "same words", paraphrase: "paraphrase", contradiction: "contradicts it", response: "a response" };
const ATTITUDES = { passes_on: "only passes it on", supposes: "only supposes it", asks: "only asks", reacts: "only reacts", mocks: "mocks it" };
const MOST_WORDINGS = 6;

const jump = (index, ...label) => html("a", { href: `#appearance-${index}` }, label);
const statements = (items) => html("ul", { class: "statements" }, items);

/** Strikes an appearance or takes that back, draws the page again, and offers the reverse. */
function strikeButton(claim, appearance, label, strikes) {
  async function onclick() {
    try {
      await call(strikes ? "POST" : "DELETE", `articles/${appearance.article}/strike`, { text: claim, sentence: String(appearance.sentence) });
      toast(strikes ? "Struck as not this claim." : "Restored.", strikeButton(claim, appearance, "Undo", !strikes));
      refresh();
    } catch (error) {
      toast(error.message);
    }
  }
  return button(label, { onclick });
}

function appearanceItem({ claim, struck }, appearance) {
  const { statement, relation, attitude, sure, figure, cites } = appearance;
  const strikes = !struck.includes(appearance);
  const remarks = [
    statement === null && "the writer’s own words",
    figure ? html("b", {}, `gives ${figure}`) : RELATIONS[relation],
    ATTITUDES[attitude],
    !sure && "not a sure match",
    cites && `cites ${cites}`,
    !server.read_only && strikeButton(claim, appearance, strikes ? "Not this claim" : "Restore", strikes),
  ];
  return statementItem(appearance, { remarks });
}

function apart(trace, list, title, explanation) {
  return list.length > 0 && section(title, aside(explanation), statements(list.map((each) => appearanceItem(trace, each))));
}

function earliest(trace) {
  const { first, appearances, undated } = trace;
  const sameDay = appearances.filter(({ date, article }) => date && date === first.date && article !== first.article);
  const rivals = new Set(sameDay.map(({ article }) => article)).size;
  return section(first.date ? "Earliest appearance" : "An appearance, of unknown date",
    statements(appearanceItem(trace, first)),
    rivals > 0 && aside(`${counted(rivals, "other article is", "other articles are")} of the same day, and the archive does not know which came first.`),
    undated > 0 && aside(`${counted(undated, "article has", "articles have")} no date, and may be earlier than any shown.`));
}

function summary({ origins: [least, most], articles, stories, more }) {
  return [
    figures(
      [least === most ? number(least) : `${number(least)}–${number(most)}`, noun(most, "independent origin")],
      [number(stories), `${noun(stories, "story", "stories")}, with copies counted once`],
      [number(articles), noun(articles, "article")]),
    least !== most && aside("The origins are a range because unnamed sources in different stories may or may not be the same people. sayso never guesses."),
    more && notice("This claim is so common that only the closest matches were read. Narrow the dates to see more."),
  ];
}

function voices(trace) {
  const always = [["Credited", trace.credited, ""], ["Confirms", trace.confirmed, "confirms"], ["Denies", trace.denied, "denies"]];
  const others = [["Declines", trace.declined, "declines"], ["Passes on", trace.passed_on, ""], ["Supposes", trace.supposed, ""],
    ["Asks", trace.asked, ""], ["Reacts", trace.reacted, ""], ["Mocks", trace.mocked, ""]];
  const voice = (each) => {
    const { outlet, date } = trace.appearances[each.appearance];
    return html("p", { class: "byline" }, speaker(each), html("span", { class: "aside" },
      `${counted(each.stories, "story", "stories")}, from `, jump(each.appearance, outlet ? `${outlet}, ` : "", dateInWords(date, "short"))));
  };
  return html("dl", { class: "ledger" }, [...always, ...others.filter(([, list]) => list.length)].map(([label, list, stance]) => html("div", {},
    html("dt", {}, html("span", { class: `stance ${stance}` }, label)),
    html("dd", {}, list.length ? list.map(voice) : aside("Nobody")))));
}

function links(trace) {
  return trace.links.length > 0 && section("Who cites whom", html("ul", {}, trace.links.map(({ outlet, cites, articles }) =>
    html("li", {}, html("b", {}, outlet ?? "An unknown outlet"), " cites ", html("b", {}, cites), " ", html("span", { class: "aside" }, `in ${counted(articles, "article")}`)))));
}

/** A wording whole, with the phrases that it adds marked where they stand. */
function withAdditions(text, added) {
  const pieces = [];
  let rest = text;
  for (const phrase of added?.split(" … ") ?? []) {
    const at = rest.indexOf(phrase);
    if (at < 0) continue;
    pieces.push(rest.slice(0, at), html("ins", {}, phrase));
    rest = rest.slice(at + phrase.length);
  }
  return [pieces, rest];
}

function wordings({ wordings: all, appearances }) {
  const item = ({ text, added, dropped, appearance, articles }) => {
    const retold = dropped === all[0].text;
    return html("li", {},
      html("blockquote", { dir: "auto" }, retold ? text : withAdditions(text, added)),
      details(jump(appearance, dateInWords(appearances[appearance].date, "short")), counted(articles, "article"),
        retold ? "in other words" : dropped && `leaves out “${dropped}”`));
  };
  return all.length > 1 && section("How the wording drifted", aside("What a wording adds to the first is marked."),
    statements(all.slice(0, MOST_WORDINGS).map(item)),
    all.length > MOST_WORDINGS && html("details", {}, html("summary", {}, `${number(all.length - MOST_WORDINGS)} more`), statements(all.slice(MOST_WORDINGS).map(item))));
}

function findings(trace) {
  const { first, appearances, possibly_earlier: doubtful } = trace;
  const numbered = (each, index) => Object.assign(appearanceItem(trace, each), { id: `appearance-${index}` });
  return [
    first ? earliest(trace) : notice("No sentence in the archive is surely this claim. Try it with names, as a story would put it."),
    apart(trace, doubtful, first ? "Possibly earlier" : "Possibly this claim", "These may be about something else, and count in no figure."),
    first && [
      summary(trace),
      html("div", { class: "pair" }, html("div", { class: "facts" }, section("Who stands where", voices(trace)), links(trace)), wordings(trace)),
      section("How it spread", claimTimeline(trace)),
    ],
    apart(trace, trace.other_figures, "With another figure", "The same claim with another figure is no origin of this one."),
    first && section("Every appearance, the earliest first", statements(appearances.map(numbered))),
    apart(trace, trace.struck, "Struck as not this claim", "These count in no figure."),
  ];
}

async function answer(parameters) {
  const trace = await get("trace", parameters);
  const save = saveButton(() => traceReport(parameters, findings(trace)), "Trace");
  return [trace.first && html("div", { class: "toolbar" }, save), findings(trace)];
}

export async function tracePage(parameters) {
  const [overview, found] = await Promise.all([get("overview"), parameters.text && answer(parameters).catch(problem)]);
  return [
    heading("Trace a claim", !found && "Many stories can repeat one source. See where a claim came from, and how many people it really rests on."),
    queryForm("trace", searchBox("The claim", parameters.text, "Trace", "A quotation, or the claim in your own words"), articleFields(parameters, overview)),
    found,
  ];
}
