// A statement's sentences, with what was said, and any words that were searched for, picked out.
import { html } from "./dom.js";

const WORD = /([\p{L}\p{N}]+)/u;
const MOST_ALIGNED = 5000; // characters; the search below is quadratic

/** A search finds a word's other forms too, and those open with the same letters. */
const opening = (word) => word.slice(0, Math.min(Math.max(word.length - 2, 4), 6));
const isFormOf = (piece, word) => (word.length < 4 ? piece === word : piece.startsWith(opening(word)));

function marked(text, sought) {
  return text.split(WORD).map((piece) => (sought.some((word) => isFormOf(piece.toLowerCase(), word)) ? html("mark", {}, piece) : piece));
}

/** Where the words of `text` stand in `context`. A broken quotation gives several ranges. */
function align(text, context) {
  const words = text.split(" ");
  const ranges = [];
  for (let at = 0, next = 0; next < words.length; ) {
    let run = words[next++];
    while (next < words.length && context.includes(`${run} ${words[next]}`, at)) run += ` ${words[next++]}`;
    const start = context.indexOf(run, at);
    if (start >= 0) ranges.push([start, (at = start + run.length)]);
  }
  return ranges;
}

export function sentences({ context, text }, query = "") {
  const whole = context || text || "";
  const sought = query.toLowerCase().split(WORD).filter((piece) => WORD.test(piece));
  const ranges = text && whole.length <= MOST_ALIGNED ? align(text, whole) : [];
  if (!ranges.length) return marked(whole, sought);
  return [
    ranges.map(([start, end], i) => [
      whole.slice(ranges[i - 1]?.[1] ?? 0, start),
      html("span", { class: "said" }, marked(whole.slice(start, end), sought)),
    ]),
    whole.slice(ranges.at(-1)[1]),
  ];
}
