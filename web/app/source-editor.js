// The forms that correct a source: rename, tag, merge and split.
import { get } from "./api.js";
import { correct } from "./correct.js";
import { aside, html, problem, put } from "./dom.js";
import { button, field, form, input, select, submit } from "./forms.js";
import { toast } from "./toast.js";
import { counted } from "./words.js";

const quiet = { class: "" };

function textForm({ source }, action, label, verb, value) {
  return form({ class: "inline" }, ({ text }) => correct({ action, source, text }),
    field(label, input("text", value, { required: true })), submit(verb, quiet));
}

function tagList({ source, tags }) {
  const untag = (text) => correct({ action: "untag", source, text }).catch((error) => toast(error.message));
  return tags.length > 0 && html("p", { class: "tags" }, tags.map((tag) =>
    button(`${tag} ✕`, { "aria-label": `Remove the tag ${tag}`, onclick: () => untag(tag) })));
}

function mergeForm({ source }) {
  const candidates = html("ul", { class: "candidates" });
  const merge = (target) => correct({ action: "merge", source, target }).catch((error) => put(candidates, problem(error)));
  async function find({ text }) {
    const others = (await get("sources", { text, limit: 8 })).sources.filter((other) => other.source !== source);
    put(candidates, others.map((other) => html("li", {},
      button(`Merge into ${other.name}`, { onclick: () => merge(other.source) }),
      aside([other.role, counted(other.articles, "article")].filter(Boolean).join(" · ")))));
    if (!others.length) put(candidates, html("li", { class: "aside" }, "No other source has that name."));
  }
  return [
    form({ class: "inline" }, find, field("The same as another source", input("text", "", { required: true })), submit("Find", quiet)),
    candidates,
  ];
}

async function splitForm({ source, names, roles, organizations, articles: total }) {
  if (total < 2) return null;
  const { rows } = await get("search", { source, limit: 500 });
  const titles = new Map(rows.map(({ article, title, id }) => [article, title || id]));
  const described = (label, tallies) => tallies.filter(({ name, count }) => name && count < total)
    .map(({ name, count }) => [JSON.stringify({ text: name }), `${label} ${name} (${counted(count, "article")})`]);
  const choices = [
    ...described("Named", names), ...described("Described as", roles), ...described("Of", organizations),
    ...[...titles].map(([article, title]) => [JSON.stringify({ articles: [article] }), `In “${title}”`]),
  ];
  const chooser = select("part", "", [["", "Choose what to split off"], ...choices]);
  chooser.required = true;
  return form({ class: "inline" }, ({ part }) => correct({ action: "split", source, ...JSON.parse(part) }),
    field("Partly someone else", chooser), submit("Split off", quiet));
}

export async function sourceEditor(page) {
  return html("div", { class: "editor" },
    textForm(page, "rename", "Name", "Rename", page.name),
    textForm(page, "tag", "New tag", "Add tag"), tagList(page),
    mergeForm(page), await splitForm(page),
    aside("Corrections can be undone, and outlast a new analysis."));
}
