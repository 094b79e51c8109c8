// One source: what they said, where and when, and the means to correct the record.
import { address } from "../address.js";
import { get, server } from "../api.js";
import { monthChart, tallyChart } from "../charts.js";
import { aside, details, heading, html, section } from "../dom.js";
import { sourceEditor } from "../source-editor.js";
import { statementList } from "../statements.js";
import { SECTORS, counted, dateRange, number } from "../words.js";
import { description } from "./sources.js";

const MOST_SHOWN = 8;

const rest = (tallies) => tallies.length > MOST_SHOWN && aside(`and ${number(tallies.length - MOST_SHOWN)} more`);

function variants(title, tallies) {
  const given = tallies.filter(({ name }) => name);
  const item = ({ name, count }) => html("li", {}, html("bdi", {}, name), " ", html("span", { class: "aside" }, `×${number(count)}`));
  return given.length > 0 && section(title, html("ul", {}, given.slice(0, MOST_SHOWN).map(item)), rest(given));
}

export async function sourcePage(_, id) {
  const page = await get(`sources/${id}`);
  const { source, outlets } = page;
  const [{ list }, editor] = await Promise.all([statementList("search", { source }), !server.read_only && sourceEditor(page)]);
  const months = page.months.filter(({ name }) => name);
  return [
    heading(page.name),
    details(description(page), SECTORS[page.sector], `${counted(page.statements, "statement")} in ${counted(page.articles, "article")}`,
      dateRange(page.first_date, page.last_date),
      ...page.tags.map((tag) => html("a", { class: "chip", href: address("sources", { tag }) }, tag))),
    html("div", { class: "desk" },
      html("div", { class: "facts" },
        months.length > 1 && section("Articles by month", monthChart(months, (month) => address("search", { source, since: month, until: month }))),
        outlets.some(({ name }) => name) && section("Articles by outlet",
          tallyChart(outlets.slice(0, MOST_SHOWN), (outlet) => address("search", { source, outlet })), rest(outlets)),
        page.names.length > 1 && variants("Named as", page.names),
        variants("Described as", page.roles),
        editor && section("Correct this source", editor)),
      section("Statements, the newest first", list)),
  ];
}
