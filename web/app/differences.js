// Picking out the words in which two passages differ.

const MOST_COMPARED = 1_000_000; // pairs of words; the table below is quadratic

/** For each of two lists, whether each item is part of their longest common subsequence. */
function common(a, b) {
  const lengths = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length; i--; ) {
    for (let k = b.length; k--; ) {
      lengths[i][k] = a[i] === b[k] ? lengths[i + 1][k + 1] + 1 : Math.max(lengths[i + 1][k], lengths[i][k + 1]);
    }
  }
  const kept = [a.map(() => false), b.map(() => false)];
  for (let i = 0, k = 0; i < a.length && k < b.length; ) {
    if (a[i] === b[k]) kept[0][i++] = kept[1][k++] = true;
    else if (lengths[i + 1][k] >= lengths[i][k + 1]) i++;
    else k++;
  }
  return kept;
}

/** Each passage as runs of `{ text, differs }`. */
export function differences(before, after) {
  const words = [before, after].map((text) => text.match(/\s*(?:[\p{L}\p{N}]+|\S)/gu) ?? []);
  if (words[0].length * words[1].length > MOST_COMPARED) return [[{ text: before }], [{ text: after }]];
  const kept = common(...words.map((list) => list.map((word) => word.trim())));
  return words.map((list, side) => list.reduce((runs, word, i) => {
    const differs = !kept[side][i];
    if (runs.at(-1)?.differs === differs) runs.at(-1).text += word;
    else runs.push({ text: word, differs });
    return runs;
  }, []));
}
