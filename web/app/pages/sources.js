// The named people and organizations in the archive.
import { address } from "../address.js";
import { get } from "../api.js";
import { aside, heading, html, notice, problem, section } from "../dom.js";
import { articleFields, choiceField, queryForm, searchBox, tallyField } from "../forms.js";
import { paged } from "../paging.js";
import { speaker } from "../statements.js";
import { KINDS, SECTORS, counted, number } from "../words.js";

export function description({ role, organization, kind }) {
  const parts = [role, !role?.includes(organization) && organization].filter(Boolean);
  return parts.join(" · ") || KINDS[kind];
}

async function listing(parameters) {
  const { text, ...filters } = parameters;
  const row = (source) => html("tr", {},
    html("th", { scope: "row" },
      html("p", { class: "byline" }, speaker(source), [SECTORS[source.sector] ?? [], source.tags].flat().map((tag) => html("span", { class: "chip" }, tag))),
      aside(description(source))),
    html("td", {}, number(source.articles)),
    html("td", {}, html("a", { href: address("search", { ...filters, source: source.source }) }, number(source.statements))));
  const container = html("tbody");
  const { answer, more } = await paged({ route: "sources", parameters, key: "sources", container, draw: row });
  if (!answer.total) return notice(text ? "No source has that name." : "No source matches.");
  const head = html("thead", {}, html("tr", {}, ["Source", "Articles", "Statements"].map((label) => html("th", {}, label))));
  return section(`${counted(answer.total, "source")}, the most quoted first`, html("table", { class: "listing" }, head, container), more);
}

export async function sourcesPage(parameters) {
  const [overview, found] = await Promise.all([get("overview"), listing(parameters).catch(problem)]);
  const { person, organization } = KINDS;
  return [
    heading("Sources", "Named people and organizations, joined across articles. Anonymous sources are never joined, so they have no page."),
    queryForm("sources",
      searchBox("Part of a name", parameters.text, "Find", "Part of a name"),
      choiceField("Kind of source", "kind", parameters, { person, organization }),
      choiceField("Sector", "sector", parameters, SECTORS),
      tallyField("Tag", "tag", parameters, overview.tags),
      articleFields(parameters, overview)),
    found,
  ];
}
