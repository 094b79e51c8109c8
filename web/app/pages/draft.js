// Checking a draft. It is held in this tab's memory alone, never in storage or in the address.
import { refresh } from "../address.js";
import { upload } from "../api.js";
import { aside, heading, html, notice, problem, put } from "../dom.js";
import { dropZone } from "../drop.js";
import { button, field, form, input, submit } from "../forms.js";
import { reportBody, saveButton } from "../reports.js";

const draft = { text: "", date: "", checked: null };

async function check(file) {
  const answer = await upload("check", file, { date: draft.date, report: "true" });
  draft.checked = { ...answer, name: file.name.replace(/\.[^.]*$/, "") };
  refresh();
}

function editor() {
  const outcome = html("div", { role: "status" });
  const oninput = ({ target }) => (draft[target.name] = target.value);
  // A browser's spelling checker may send the text to its maker.
  const text = html("textarea", {
    name: "text", rows: 14, required: true, spellcheck: "false", autocomplete: "off", dir: "auto", oninput,
    "aria-label": "The draft", placeholder: "Paste the draft here, with its headline on the first line.",
  }, draft.text);
  function take(files) {
    if (files.length !== 1) return put(outcome, notice("Drop one draft at a time."));
    put(outcome, aside(`Reading ${files[0].name}…`));
    return check(files[0]).catch((error) => put(outcome, problem(error)));
  }
  return [
    heading("On whose say-so?", "See what a story rests on, and what an editor would query. Nothing that you check here is stored."),
    html("div", { class: "desk" },
      form({}, () => check(new File([draft.text], "Draft")), text,
        html("div", { class: "inline" },
          field("Date of the story, for days such as “Monday”", input("date", draft.date, { type: "date", oninput })),
          submit("Check this draft"))),
      html("div", {},
        dropZone({ prompt: "Drop a file here, or choose one", hint: "Word, OpenDocument, PDF, RTF, Markdown, a web page or plain text", take }),
        outcome)),
  ];
}

function result({ report, name, problems, notices }) {
  const back = (changes) => () => {
    Object.assign(draft, { checked: null, ...changes });
    refresh();
  };
  return [
    html("div", { class: "toolbar" },
      draft.text !== "" && button("Edit the draft", { onclick: back({}) }),
      button("Check another", { onclick: back({ text: "", date: "" }) }),
      saveButton(report, `${name} report`), aside("Nothing was stored.")),
    problems.map((message) => problem({ message })),
    notices.map((message) => notice(message)),
    reportBody(report),
  ];
}

export const draftPage = () => (draft.checked ? result(draft.checked) : editor());
