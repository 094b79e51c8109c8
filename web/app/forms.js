// Form controls, and the form that narrows a page by changing its address.
import { address, go } from "./address.js";
import { html, problem, put } from "./dom.js";
import { ANONYMITIES, SECTORS } from "./words.js";

export const field = (label, control) => html("label", { class: "field" }, html("span", {}, label), control);

export const button = (label, attributes = {}) => html("button", { type: "button", ...attributes }, label);

export const submit = (label, attributes = {}) => html("button", { class: "primary", ...attributes }, label);

export function input(name, value, attributes = {}) {
  return html("input", { name, value, autocomplete: "off", spellcheck: "false", ...attributes });
}

/** `choices` are pairs of a value and its label. A chosen value that is not among them is added. */
export function select(name, chosen, choices) {
  const all = !chosen || choices.some(([value]) => value === chosen) ? choices : [...choices, [chosen, chosen]];
  return html("select", { name }, all.map(([value, label]) => {
    const option = html("option", { selected: value === chosen }, label);
    option.value = value;
    return option;
  }));
}

/** A form that passes its values to `action`, and shows what that throws. */
export function form(attributes, action, ...controls) {
  const outcome = html("div", { class: "outcome" });
  async function onsubmit(event) {
    event.preventDefault();
    const element = event.currentTarget;
    if (element.ariaBusy === "true") return;
    element.ariaBusy = "true";
    put(outcome);
    try {
      await action(Object.fromEntries(new FormData(element)));
    } catch (error) {
      put(outcome, problem(error));
    }
    element.ariaBusy = "false";
  }
  return html("form", { ...attributes, onsubmit }, controls, outcome);
}

// The control that drew the page anew, which gets the keyboard back.
let lastUsed = null;

/** A form whose values become the address of the page at `path`. A choice applies at once. */
export function queryForm(path, ...controls) {
  const onchange = ({ target }) => target.matches("select") && target.form.requestSubmit();
  const apply = (values) => {
    lastUsed = document.activeElement.name;
    go(address(path, values));
  };
  const element = form({ class: "query", role: "search", onchange }, apply, controls);
  element.elements[lastUsed]?.toggleAttribute("data-focus", true);
  lastUsed = null;
  return element;
}

/** The wide box and button that lead a query form. */
export function searchBox(label, value, action, placeholder) {
  const box = input("text", value, { type: "search", "aria-label": label, placeholder });
  return html("div", { class: "lead" }, box, submit(action));
}

export function choiceField(label, name, parameters, labels, otherwise = "Any") {
  return field(label, select(name, parameters[name], [["", otherwise], ...Object.entries(labels)]));
}

/** A choice among an overview's outlets, sections or tags, if it has any. */
export function tallyField(label, name, parameters, tallies) {
  const names = tallies.map((tally) => tally.name).filter(Boolean).sort((a, b) => a.localeCompare(b));
  if (!names.length && !parameters[name]) return null;
  return field(label, select(name, parameters[name], [["", "Any"], ...names.map((each) => [each, each])]));
}

export function capacityFields(parameters) {
  return [choiceField("Sector", "sector", parameters, SECTORS), choiceField("Anonymity", "anonymity", parameters, ANONYMITIES)];
}

export function articleFields(parameters, overview) {
  const period = { placeholder: "YYYY-MM-DD", title: "A year, quarter (2024-Q1), month or day" };
  return [
    tallyField("Outlet", "outlet", parameters, overview.outlets),
    tallyField("Section", "section", parameters, overview.sections),
    field("From", input("since", parameters.since, period)),
    field("Until", input("until", parameters.until, period)),
  ];
}
