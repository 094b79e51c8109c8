// A claim's appearances drawn on a timeline, with a lane for each outlet.
import { aside, html, svg } from "./dom.js";
import { counted, dateInWords } from "./words.js";

const LANE = 30; // pixels, as in app.css
const LABEL_ROOM = 200; // pixels of the window's width for each date on the axis
const MOST_LANES = 16;
const DAY = 86_400_000;

// Each sort of appearance has a shape of its own.
const SIGNS = {
  quotation: ["Same words", "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0"],
  paraphrase: ["Paraphrase", "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0"],
  copy: ["Copy of an earlier story", "M-3.5-3.5h7v7h-7z"],
  confirms: ["Confirms", "M-5 0l3.5 4 6.5-9"],
  denies: ["Denies or contradicts", "M-4.5-4.5l9 9m0-9l-9 9"],
  declines: ["No comment", "M-5 0h10"],
  mentions: ["Asks, supposes, reacts or passes on", "M0-5l5 5-5 5-5-5z"],
};

function signOf({ relation, stance, attitude, copy_of: copyOf }) {
  if (copyOf) return "copy";
  if (attitude !== "vouches") return "mentions";
  if (stance === "denies" || relation === "contradiction") return "denies";
  if (stance === "confirms") return "confirms";
  return relation === "response" ? "declines" : relation;
}

const shape = (sign, transform) => svg("path", { class: `sign ${sign}`, d: SIGNS[sign][1], transform });

/** The place of each date, in percent. A story breaks in days and echoes for years, so gaps shrink. */
function placeDates(dates, end) {
  const steps = [0];
  for (let i = 1; i < dates.length; i++) {
    steps.push(steps[i - 1] + Math.log1p((new Date(dates[i]) - new Date(dates[i - 1])) / DAY));
  }
  const whole = steps.at(-1) || 1;
  return new Map(dates.map((date, i) => [date, 4 + (end - 4) * steps[i] / whole]));
}

/** The lane of each outlet, in order of first appearance. The last lane takes any overflow. */
function assignLanes(appearances) {
  const outlets = [...new Set(appearances.map(({ outlet }) => outlet))];
  const labels = outlets.slice(0, MOST_LANES).map((outlet) => outlet ?? "Outlet unknown");
  if (outlets.length > MOST_LANES) labels[MOST_LANES - 1] = `${outlets.length - MOST_LANES + 1} other outlets`;
  return { labels, lanes: new Map(outlets.map((outlet, i) => [outlet, Math.min(i, MOST_LANES - 1)])) };
}

function axis(places, height) {
  const room = Math.min(60, 100 * LABEL_ROOM / innerWidth);
  let free = 0;
  return [...places].map(([date, x]) => {
    const crowded = date !== null && (x < free || (places.has(null) && x > 94 - room));
    if (!crowded) free = x + room;
    const label = date ? dateInWords(date, "short") : "Undated";
    const anchor = x > 88 ? "end" : x < 5 ? "start" : "middle";
    return svg("svg", { x: `${x}%` },
      svg("line", { class: crowded ? "grid faint" : "grid", y2: height + 4 }),
      !crowded && svg("text", { x: { start: -8, middle: 0, end: 8 }[anchor], y: height + 18, "text-anchor": anchor }, label));
  });
}

/** Appearances of one sort in one lane on one day share a mark. */
function marks(appearances, point, first) {
  const cells = new Map();
  appearances.forEach((appearance, index) => {
    const { x, y } = point(appearance);
    const cell = cells.get(x + y) ?? cells.set(x + y, { x, y, signs: new Map() }).get(x + y);
    const sign = signOf(appearance);
    cell.signs.set(sign, [...(cell.signs.get(sign) ?? []), index]);
  });
  return [...cells.values()].map(({ x, y, signs }) => svg("svg", { x, y }, [...signs].map(([sign, indices], place) => {
    const { outlet, date, speaker } = appearances[indices[0]];
    const title = [SIGNS[sign][0], speaker, outlet, dateInWords(date), counted(indices.length, "appearance")];
    return svg("a", { href: `#appearance-${indices[0]}`, transform: `translate(${16 * place})` },
      svg("title", {}, title.filter(Boolean).join(" · ")),
      svg("circle", { class: indices.includes(first) ? "halo first" : "halo", r: 9 }),
      shape(sign));
  })));
}

function citations(appearances, point) {
  // A story writes "the Courier" where the archive may have "The Courier (Online)".
  const bare = (name) => `${name.toLowerCase().replace(/^the /, "")} `;
  const earliest = (name) => appearances.find(({ outlet }) => outlet && bare(outlet).startsWith(bare(name)));
  return appearances.map((appearance) => {
    const cited = appearance.cites && earliest(appearance.cites);
    if (!cited) return null;
    const [from, to] = [point(cited), point(appearance)];
    return svg("line", { class: "citation", x1: from.x, y1: from.y, x2: to.x, y2: to.y });
  }).filter(Boolean);
}

function legend(appearances, cited) {
  const used = new Set(appearances.map(signOf));
  const entry = (label, drawing) => html("li", {}, svg("svg", { viewBox: "-10 -10 20 20", "aria-hidden": "true" }, drawing), label);
  return html("ul", { class: "legend" },
    entry("Earliest", svg("circle", { class: "halo first", r: 8 })),
    Object.keys(SIGNS).filter((sign) => used.has(sign)).map((sign) => entry(SIGNS[sign][0], shape(sign))),
    cited && entry("Cites another outlet", svg("line", { class: "citation", x1: -9, x2: 9 })));
}

export function claimTimeline({ appearances, first }) {
  const dates = [...new Set(appearances.map(({ date }) => date).filter(Boolean))].sort();
  const undated = appearances.some(({ date }) => !date);
  const places = placeDates(dates, undated ? 80 : 94);
  if (undated) places.set(null, 94);
  const { labels, lanes } = assignLanes(appearances);
  const point = ({ date, outlet }) => ({ x: `${places.get(date)}%`, y: LANE * (lanes.get(outlet) + 0.5) });
  const height = LANE * labels.length;
  const links = citations(appearances, point);
  const firstIndex = appearances.findIndex((each) => each.article === first?.article && each.sentence === first.sentence && each.statement === first.statement);
  const chart = svg("svg", { height: height + 26, role: "group", "aria-label": "Timeline of the claim" },
    labels.map((_, lane) => svg("line", { class: "grid faint", x2: "100%", y1: LANE * (lane + 0.5), y2: LANE * (lane + 0.5) })),
    axis(places, height), links, marks(appearances, point, firstIndex));
  return [
    html("div", { class: "lanes" },
      html("ul", {}, labels.map((label) => html("li", { dir: "auto", title: label }, label))), chart),
    legend(appearances, links.length > 0),
    dates.length > 2 && aside("Not to scale: long gaps in time are drawn shorter."),
  ];
}
