// Building elements. Children are nodes or text and never markup, so article text stays text.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0) element.setAttribute(name, value);
  }
  return put(element, children);
}

/** Replaces an element's children. Lists are flattened; null, false and undefined are left out. */
export function put(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child !== null && child !== undefined && child !== false) element.append(child);
  }
  return element;
}

export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const section = (heading, ...body) => html("section", {}, html("h2", {}, heading), body);
export const aside = (...text) => html("p", { class: "aside" }, text);
export const notice = (...text) => html("p", { class: "notice" }, text);
export const problem = (error) => html("p", { class: "notice problem", role: "alert" }, error.message);

/** A page's headline, and a line on what it is for. */
export function heading(title, purpose) {
  return html("header", {}, html("h1", { dir: "auto" }, title), purpose && html("p", { class: "purpose" }, purpose));
}

/** A line of facts parted by dots. */
export function details(...facts) {
  return html("p", { class: "details" }, facts.filter(Boolean).map((fact) => html("span", { dir: "auto" }, fact)));
}

/** Large numbers, each a pair of the number and what it counts. */
export function figures(...pairs) {
  return html("ul", { class: "figures" }, pairs.map(([number, label]) => html("li", {}, html("b", {}, number), label)));
}

/** Brings an element into view, marks it, and moves the keyboard there. */
export function arriveAt(element) {
  document.querySelector(".arrived")?.classList.remove("arrived");
  if (!element) return;
  element.classList.add("arrived");
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block: element.matches("article") ? "start" : "center" });
}
