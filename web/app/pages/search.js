// Searching the statements in the archive.
import { get } from "../api.js";
import { heading, notice, problem, section } from "../dom.js";
import { articleFields, choiceField, field, input, queryForm, searchBox } from "../forms.js";
import { statementList } from "../statements.js";
import { KINDS, STANCES, counted, number } from "../words.js";

async function results(parameters) {
  const { answer: { rows, more, total }, list } = await statementList("search", parameters);
  if (!rows.length) return notice("No statement matches. Try fewer words, or fewer filters.");
  const count = total === null && more ? `More than ${number(rows.length)} statements` : counted(total ?? rows.length, "statement");
  return section(`${count}, the newest first`, list);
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
      choiceField("Stance", "stance", parameters, STANCES),
      articleFields(parameters, overview)),
    found,
  ];
}
