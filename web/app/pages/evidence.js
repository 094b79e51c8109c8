// The sentences behind one of an audit's numbers.
import { details, heading, html, notice, section } from "../dom.js";
import { button } from "../forms.js";
import { statementList } from "../statements.js";
import { ANONYMITIES, SECTORS, counted } from "../words.js";

// For each measure, its title and what one row of it is.
const STORY = ["story", "stories"];
const MEASURES = new Map(Object.entries({
  articles: ["Stories", STORY],
  copies: ["Copies, which are counted nowhere else", ["copy", "copies"]],
  statements: ["Statements"],
  sources: ["Sources, each with one statement", ["source"]],
  citations: ["Each story’s sources", ["source"]],
  person: ["Statements by named people"],
  organization: ["Statements by organizations"],
  document: ["Statements from documents"],
  anonymous: ["Statements by anonymous sources"],
  group: ["Statements by vague groups"],
  unattributed: ["Statements credited to nobody"],
  ...Object.fromEntries(Object.entries(SECTORS).map(([name, label]) => [name, [`Statements by sector: ${label}`]])),
  no_sector: ["Statements by sources of no stated sector"],
  ...Object.fromEntries(Object.entries(ANONYMITIES).map(([name, label]) => [name, [`Anonymous statements: ${label}`]])),
  second_hand: ["Second-hand statements, which are counted nowhere else"],
  unanalyzed: ["Stories in another language, which are counted nowhere else", STORY],
  asserts: ["Assertions"],
  confirms: ["Confirmations"],
  denies: ["Denials"],
  declines: ["Refusals to comment"],
  unreachable: ["Those who were not reached"],
  single_source: ["Stories that rest on one source", STORY],
  anonymous_lead: ["Stories that lead on anonymous sources", STORY],
  replies_sought: ["Stories in which a reply was sought", STORY],
}));

export async function evidencePage(parameters) {
  const { answer, list } = await statementList("evidence", parameters);
  const { measure, source, by, group, outlet, section: desk, author, tag, sector, anonymity, since, until } = parameters;
  const [title, unit = ["statement"]] = MEASURES.get(measure) ?? ["Statements"];
  return [
    html("div", { class: "toolbar" }, history.length > 1 && button("Back to the audit", { onclick: () => history.back() })),
    heading(source && answer.rows.length ? `${title} by ${answer.rows[0].speaker}` : title),
    details(by && (group ?? `No ${by === "month" || by === "quarter" ? "date" : by.replace("extra.", "")}`), outlet, desk, author, tag,
      SECTORS[sector], ANONYMITIES[anonymity], since && `from ${since}`, until && `until ${until}`),
    answer.total ? section(counted(answer.total, ...unit), list) : notice("There are none."),
  ];
}
