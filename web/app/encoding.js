// The choice of another encoding for a file that is not UTF-8. The server never guesses one.
import { html, problem } from "./dom.js";
import { button } from "./forms.js";

/**
 * Shows a problem. Where it advises an encoding for one of `files`, a button passes `retry` that
 * file, and the same bytes declared to be in that encoding.
 */
export function readingProblem({ message }, files, retry) {
  const encoding = /--encoding (windows-1252)/.exec(message)?.[1];
  const file = encoding && (files.find(({ name }) => message.startsWith(`${name}:`)) ?? files.find(({ name }) => message.startsWith(name)));
  if (!file) return problem({ message });
  const declared = new File([file], file.name, { type: `text/plain; charset=${encoding}` });
  return html("div", { class: "choice" }, problem({ message }),
    button("Read it as Windows-1252", { title: "What Excel and older Windows programs save", onclick: () => retry(file, declared) }));
}
