// The audit report, with each number made a link to the sentences behind it.
import { address } from "../address.js";
import { get } from "../api.js";
import { aside, heading, html, problem } from "../dom.js";
import { articleFields, capacityFields, field, input, queryForm, select, submit, tallyField } from "../forms.js";
import { exportButton, reportBody, saveButton } from "../reports.js";

const GROUPINGS = ["outlet", "section", "author", "month", "quarter", "sector", "anonymity", "tag"];

function groupings({ columns }) {
  return [
    ...GROUPINGS.map((name) => [name, name[0].toUpperCase() + name.slice(1)]),
    ...columns.map(({ name }) => [`extra.${name}`, `Your column: ${name}`]),
    ["none", "Nothing"],
  ];
}

function linkNumbers(body, { by, ...filters }) {
  for (const link of body.querySelectorAll("[data-measure], [data-source]")) {
    const { measure, group, source } = link.dataset;
    const within = group === undefined ? {} : { by, group };
    link.setAttribute("href", measure ? address("evidence", { ...filters, ...within, measure, source }) : address(`sources/${source}`));
  }
  return body;
}

async function charts(parameters) {
  const report = await get("audit", { ...parameters, format: "html" });
  return [
    html("div", { class: "toolbar" }, saveButton(report, "Source audit"), exportButton("audit", parameters, "Source audit"),
      aside("Every number opens the sentences behind it.")),
    linkNumbers(reportBody(report), parameters),
  ];
}

export async function auditPage(given) {
  // A form leaves out empty values, so the choice of no groups has a name.
  const chosen = given.by ?? "outlet";
  const parameters = { ...given, by: chosen === "none" ? "" : chosen };
  const [overview, found] = await Promise.all([get("overview"), charts(parameters).catch((error) => [heading("Audit"), problem(error)])]);
  return [
    queryForm("audit",
      field("Compare by", select("by", chosen, groupings(overview))),
      articleFields(parameters, overview),
      field("Author", input("author", parameters.author)),
      capacityFields(parameters),
      tallyField("Tag", "tag", parameters, overview.tags),
      submit("Audit")),
    found,
  ];
}
