// Small charts of counts, in the markup that the reports' style sheet draws.
import { html, svg } from "./dom.js";
import { counted, dateInWords, number } from "./words.js";

function bar(length) {
  const block = svg("rect", { class: "block", width: `${100 * length}%`, height: "100%" });
  return svg("svg", { class: "bar", "aria-hidden": "true" }, block);
}

/** A bar for each tally. `href` gives the address behind its number. */
export function tallyChart(tallies, href) {
  const most = Math.max(...tallies.map(({ count }) => count));
  return html("table", { class: "chart" }, tallies.map(({ name, count }) => html("tr", {},
    html("th", { scope: "row", dir: "auto" }, name ?? html("i", {}, "Not given")),
    html("td", { class: "plot" }, bar(count / most)),
    html("td", {}, html("a", { href: name && href(name) }, number(count))))));
}

const monthNumber = (name) => 12 * Number(name.slice(0, 4)) + Number(name.slice(5, 7));

/** A column for each month, in order of time. `href` gives the address behind it. */
export function monthChart(months, href) {
  const first = months[0].name;
  const last = months.at(-1).name;
  const width = 100 / (monthNumber(last) - monthNumber(first) + 1);
  const most = Math.max(...months.map(({ count }) => count));
  const columns = months.map(({ name, count }) => {
    const height = Math.max(100 * count / most, 2);
    const x = `${width * (monthNumber(name) - monthNumber(first) + 0.1)}%`;
    return svg("a", { href: href(name) },
      svg("title", {}, `${dateInWords(name)}: ${counted(count, "article")}`),
      svg("rect", { class: "block", x, y: `${100 - height}%`, width: `${0.8 * width}%`, height: `${height}%` }));
  });
  return html("div", { class: "columns" },
    svg("svg", {}, columns),
    html("p", { class: "aside" }, [dateInWords(first, "short"), `at most ${number(most)} a month`, dateInWords(last, "short")]
      .map((text) => html("span", {}, text))));
}
