// Where a claim came from, and who confirmed or denied it.
import { get } from "../api.js";
import { claimTimeline } from "../claim-timeline.js";
import { aside, details, figures, heading, html, notice, problem, section } from "../dom.js";
import { queryForm, searchBox } from "../forms.js";
import { speaker, statementItem } from "../statements.js";
import { counted, dateInWords, noun, number } from "../words.js";

const RELATIONS = { quotation: "same words", paraphrase: "paraphrase", contradiction: "contradicts it", response: "a response" };
const MOST_WORDINGS = 8;

const jump = (index, ...label) => html("a", { href: `#appearance-${index}` }, label);

function summary({ origins: [least, most], articles, stories, undated, more }) {
  return [
    figures(
      [least === most ? number(least) : `${number(least)}–${number(most)}`, noun(most, "independent origin")],
      [number(stories), `${noun(stories, "story", "stories")}, with copies counted once`],
      [number(articles), noun(articles, "article")]),
    least !== most && notice("The origins are a range because unnamed sources in different stories may or may not be the same people. sayso never guesses."),
    undated > 0 && notice(`${counted(undated, "article has", "articles have")} no date, and may be earlier than any shown.`),
    more && notice("This claim is so common that only the closest matches were read."),
  ];
}

function earliest({ first, appearances }) {
  const sameDay = appearances.filter(({ date, article }) => date && date === first.date && article !== first.article);
  const rivals = new Set(sameDay.map(({ article }) => article)).size;
  return section(first.date ? "Earliest appearance" : "An appearance, of unknown date",
    html("ul", { class: "statements" }, statementItem(first)),
    rivals > 0 && aside(`${counted(rivals, "other article is", "other articles are")} of the same day, and the archive does not know which came first.`));
}

function voices(trace) {
  const rows = [["Credited", trace.credited, ""], ["Confirms", trace.confirmed, "confirms"], ["Denies", trace.denied, "denies"], ["Declines", trace.declined, "declines"]];
  const voice = (each) => {
    const { outlet, date } = trace.appearances[each.appearance];
    return html("p", { class: "byline" }, speaker(each), html("span", { class: "aside" },
      `${counted(each.stories, "story", "stories")}, from `, jump(each.appearance, outlet ? `${outlet}, ` : "", dateInWords(date, "short"))));
  };
  return html("dl", { class: "ledger" }, rows.map(([label, list, stance]) => html("div", {},
    html("dt", {}, html("span", { class: `stance ${stance}` }, label)),
    html("dd", {}, list.length ? list.map(voice) : aside("Nobody")))));
}

function links(trace) {
  return trace.links.length > 0 && section("Who cites whom", html("ul", {}, trace.links.map(({ outlet, cites, articles }) =>
    html("li", {}, html("b", {}, outlet ?? "An unknown outlet"), " cites ", html("b", {}, cites), " ", html("span", { class: "aside" }, `in ${counted(articles, "article")}`)))));
}

function wordings({ wordings: all, appearances }) {
  const item = ({ text, added, dropped, appearance, articles }) => html("li", {},
    html("blockquote", { dir: "auto" }, text),
    details(jump(appearance, dateInWords(appearances[appearance].date, "short")), counted(articles, "article"),
      added && ["adds ", html("ins", {}, added)], dropped && ["drops ", html("del", {}, dropped)]));
  const list = (some) => html("ul", { class: "statements" }, some.map(item));
  return section("How the wording drifted", list(all.slice(0, MOST_WORDINGS)),
    all.length > MOST_WORDINGS && html("details", {}, html("summary", {}, `${number(all.length - MOST_WORDINGS)} more`), list(all.slice(MOST_WORDINGS))));
}

function appearanceItem(appearance, index) {
  const item = statementItem(appearance, { remarks: [RELATIONS[appearance.relation], appearance.cites && `cites ${appearance.cites}`] });
  item.id = `appearance-${index}`;
  return item;
}

async function findings(parameters) {
  const trace = await get("trace", parameters);
  if (!trace.appearances.length) return notice("No statement in the archive makes this claim. Try the words as a story would put them.");
  return [
    summary(trace),
    trace.first && earliest(trace),
    section("How it spread", claimTimeline(trace)),
    html("div", { class: "pair" }, html("div", { class: "facts" }, section("Who stands where", voices(trace)), links(trace)), trace.wordings.length > 0 && wordings(trace)),
    section("Every appearance, the earliest first", html("ul", { class: "statements" }, trace.appearances.map(appearanceItem))),
  ];
}

export async function tracePage(parameters) {
  return [
    heading("Trace a claim", "Many stories can repeat one source. See where a claim came from, and how many people it really rests on."),
    queryForm("trace", searchBox("The claim", parameters.text, "Trace", "A quotation, or the claim in a sentence")),
    parameters.text && (await findings(parameters).catch(problem)),
  ];
}
