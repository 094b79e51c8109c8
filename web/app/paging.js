// A list that the API gives a page at a time.
import { get } from "./api.js";
import { html, problem, put } from "./dom.js";
import { button } from "./forms.js";

const PAGE = 50;

/**
 * Puts the answer's `key` items into `container`, each drawn by `draw`. Resolves to the first
 * answer, and to an element that offers the next page for as long as there is one.
 */
export async function paged({ route, parameters, key, container, draw }) {
  const more = html("div", { class: "more" });
  let offset = 0;

  async function load() {
    const answer = await get(route, { ...parameters, limit: PAGE, offset });
    const items = answer[key].map(draw);
    container.append(...items);
    if (offset) items[0]?.querySelector("a")?.focus({ preventScroll: true });
    offset += items.length;
    put(more, (answer.more ?? offset < answer.total) && button("Show more", { onclick }));
    return answer;
  }

  function onclick({ target }) {
    target.disabled = true;
    load().catch((error) => put(more, problem(error), button("Try again", { onclick })));
  }

  return { answer: await load(), more };
}
