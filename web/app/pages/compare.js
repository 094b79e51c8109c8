// How the sourcing changed between two versions: of a draft, or of an article in the archive.
import { address } from "../address.js";
import { get, upload } from "../api.js";
import { differences } from "../differences.js";
import { aside, heading, html, notice, put, section } from "../dom.js";
import { dropZone } from "../drop.js";
import { readingProblem } from "../encoding.js";
import { button, form, submit } from "../forms.js";
import { counted } from "../words.js";

// As on the draft page, these are held in this tab's memory alone.
const versions = {
  old: { label: "Earlier version", text: "", file: null },
  new: { label: "Later version", text: "", file: null },
};

const title = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");

function sideCell(side, runs, tag, column) {
  if (!side) return html("td", { "data-column": column }, aside("—"));
  const words = runs?.map(({ text, differs }) => (differs ? [/^\s*/.exec(text)[0], html(tag, {}, text.trim())] : text));
  return html("td", { "data-column": column },
    html("p", { class: "details" }, html("span", {}, `¶${side.paragraph}`), side.speaker && html("span", { dir: "auto" }, side.speaker)),
    html("blockquote", { dir: "auto" }, words ?? side.text));
}

function changeRow({ change, message, old: before, new: after }) {
  // Where an attribution comes or goes, the two sides are cut differently and would only seem to differ.
  const runs = before && after && !change.startsWith("attribution") ? differences(before.text, after.text) : [];
  return html("tr", {},
    html("th", { scope: "row" }, title(change), html("p", { class: "aside" }, message)),
    sideCell(before, runs[0], "del", "Earlier"), sideCell(after, runs[1], "ins", "Later"));
}

function changeTable({ changes }) {
  if (!changes.length) return notice("The sourcing did not change.");
  const head = html("thead", {}, html("tr", {}, ["Change", "Earlier", "Later"].map((label) => html("th", {}, label))));
  return section(counted(changes.length, "change"), html("table", { class: "sides changes" }, head, html("tbody", {}, changes.map(changeRow))));
}

function versionBox(version) {
  const box = html("div");
  function draw() {
    const choose = (file) => {
      version.file = file;
      draw();
    };
    const text = html("textarea", {
      rows: 8, required: true, spellcheck: "false", autocomplete: "off", dir: "auto", "aria-label": version.label,
      placeholder: "Paste it here.", oninput: ({ target }) => (version.text = target.value),
    }, version.text);
    put(box, html("h2", {}, version.label), version.file
      ? html("p", { class: "tags" }, button(`${version.file.name} ✕`, { "aria-label": `Leave out ${version.file.name}`, onclick: () => choose(null) }))
      : [text, dropZone({ prompt: "Or drop its file here", take: ([file]) => choose(file) })]);
  }
  draw();
  return box;
}

export function comparePage() {
  const outcome = html("div", { class: "comparison", role: "status" });
  async function compare() {
    const parts = Object.entries(versions).map(([role, { label, text, file }]) => [role, file ?? new File([text], label)]);
    const trouble = (error) => readingProblem(error, parts.map(([, file]) => file), (file, declared) => {
      Object.values(versions).find((version) => version.file === file).file = declared;
      compare();
    });
    put(outcome, await upload("diff", parts).then(
      (answer) => [answer.problems.map((message) => trouble({ message })), answer.notices.map((message) => notice(message)), changeTable(answer)],
      trouble));
  }
  return [
    heading("Compare two versions", "See which sources, quotations, figures and denials changed in the edit. Nothing is stored."),
    form({}, compare, html("div", { class: "pair versions" }, Object.values(versions).map(versionBox)), html("div", { class: "toolbar" }, submit("Compare"))),
    outcome,
  ];
}

export async function storedComparePage({ version }, id) {
  const later = Number(version);
  const [record, answer] = await Promise.all([get(`articles/${id}`, { version }), get(`articles/${id}/diff`, { old: later - 1, new: later })]);
  return [
    heading(record.title || record.id, `What changed from version ${later - 1} to version ${later}.`),
    html("div", { class: "toolbar" }, html("a", { href: address(`articles/${id}`) }, "Read the latest version"),
      later > 2 && html("a", { href: address(`compare/${id}`, { version: later - 1 }) }, "The change before")),
    changeTable(answer),
  ];
}
