// Searching the statements in the archive.
import { get } from "../api.js";
import { heading, html, notice, problem, section } from "../dom.js";
import { articleFields, capacityFields, choiceField, field, input, queryForm, searchBox } from "../forms.js";
import { exportButton } from "../reports.js";
import { statementList } from "../statements.js";
import { KINDS, STANCES, counted, number } from "../words.js";

async function results(parameters) {
  const { answer: { rows, more, total }, list } = await statementList("search", parameters);
  const unit = parameters.sentences ? "sentence" : "statement";
  if (!rows.length) return notice(`No ${unit} matches. Try fewer words, or fewer filters.`);
  const count = total === null && more ? `More than ${number(rows.length)} ${unit}s` : counted(total ?? rows.length, unit);
  return [
    html("div", { class: "toolbar" }, exportButton("search", parameters, "Search results")),
    section(`${count}, the ${parameters.oldest_first ? "oldest" : "newest"} first`, list),
  ];
}

async function sourceFilter({ source }) {
  if (!source) return null;
  const { name } = await get(`sources/${Number(source)}`);
  return choiceField("Source", "source", { source }, { [source]: name });
}

export async function searchPage(parameters) {
  const [overview, source, found] = await Promise.all([get("overview"), sourceFilter(parameters), results(parameters).catch(problem)]);
  return [
    heading("Search", "Find what was said. Put a phrase in quotation marks to match it whole."),
    queryForm("search",
      searchBox("Words that were said", parameters.text, "Search", "Words that were said"),
      source ?? field("Speaker", input("speaker", parameters.speaker)),
      choiceField("Kind of source", "kind", parameters, KINDS),
      capacityFields(parameters),
      choiceField("Stance", "stance", parameters, STANCES),
      choiceField("Relayed statements", "first_hand", parameters, { true: "Left out" }, "Included"),
      choiceField("The writer’s own words", "sentences", parameters, { true: "Included" }, "Left out"),
      articleFields(parameters, overview),
      choiceField("Order", "oldest_first", parameters, { true: "Oldest first" }, "Newest first")),
    found,
  ];
}
