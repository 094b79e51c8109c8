// Checking a draft. It is held in this tab's memory alone, never in storage or in the address.
import { refresh } from "../address.js";
import { upload } from "../api.js";
import { aside, heading, html, notice, put } from "../dom.js";
import { dropZone, fileButton } from "../drop.js";
import { readingProblem } from "../encoding.js";
import { button, field, form, input, submit } from "../forms.js";
import { download, reportBody, saveButton } from "../reports.js";
import { toast } from "../toast.js";

// `dismissed` holds the keys of findings, so that they stay dismissed when the draft is checked again.
const blank = () => ({ text: "", date: "", file: null, material: [], dismissed: new Set(), checked: null });
const draft = blank();

const stem = () => draft.file.name.replace(/\.[^.]*$/, "");

function send(parameters) {
  const parts = [["file", draft.file], ...draft.material.map((file) => ["against", file])];
  return upload("check", parts, { date: draft.date, ...parameters });
}

function change(changes) {
  Object.assign(draft, changes);
  refresh();
}

function trouble(error, outcome) {
  return readingProblem(error, [draft.file, ...draft.material], (file, declared) => {
    const swap = (each) => (each === file ? declared : each);
    check({ file: swap(draft.file), material: draft.material.map(swap) }, outcome);
  });
}

async function check(changes, outcome) {
  Object.assign(draft, changes);
  put(outcome, aside(`Reading ${draft.file.name}…`));
  try {
    change({ checked: await send({ report: "true" }) });
  } catch (error) {
    put(outcome, trouble(error, outcome));
  }
}

function materialZone() {
  const list = html("ul", { class: "tags" });
  function show(material) {
    draft.material = material;
    put(list, material.map((file) => html("li", {}, button(`${file.name} ✕`, {
      "aria-label": `Leave out ${file.name}`, onclick: () => show(material.filter((each) => each !== file)),
    }))));
  }
  show(draft.material);
  const hint = "Quotations are checked against them: Otter, Zoom, Teams, Whisper, WebVTT, SRT or any document";
  return [dropZone({ prompt: "Add transcripts or notes", hint, many: true, take: (files) => show([...draft.material, ...files]) }), list];
}

function editor() {
  const outcome = html("div", { role: "status" });
  const oninput = ({ target }) => (draft[target.name] = target.value);
  // A browser's spelling checker may send the text to its maker.
  const text = html("textarea", {
    name: "text", rows: 14, required: true, spellcheck: "false", autocomplete: "off", dir: "auto", oninput,
    "aria-label": "The draft", placeholder: "Paste the draft here, with its headline on the first line.",
  }, draft.text);
  const take = (files) => (files.length === 1 ? check({ file: files[0] }, outcome) : put(outcome, notice("Drop one draft at a time.")));
  return [
    heading("On whose say-so?", "See what a story rests on, and what an editor would query. Nothing that you check here is stored."),
    html("div", { class: "desk" },
      form({}, () => check({ file: new File([draft.text], "Draft") }, outcome), text,
        html("div", { class: "inline" },
          field("Date of the story, for days such as “Monday”", input("date", draft.date, { type: "date", oninput })),
          submit("Check this draft"))),
      html("div", {},
        dropZone({ prompt: "Drop a draft here, or choose one", hint: "Word, OpenDocument, PDF, RTF, Markdown, a web page or plain text", take }),
        outcome, materialZone())),
  ];
}

/** Each finding's note in the report, with a key that outlasts edits elsewhere in the draft. */
function notesOf(stories) {
  const seen = new Map();
  return stories.flatMap(({ findings }, story) => findings.map(({ rule, words, message }, index) => {
    const likeness = JSON.stringify([story, rule, words, message]);
    seen.set(likeness, (seen.get(likeness) ?? 0) + 1);
    return { id: `s${story + 1}-f${index}`, key: `${likeness}${seen.get(likeness)}` };
  }));
}

async function saveWordCopy(notes) {
  const dismiss = notes.flatMap(({ key }, index) => (draft.dismissed.has(key) ? index : [])).join();
  try {
    download(await send({ format: "docx", dismiss }), `${stem()} with comments.docx`);
    if (/\.docx$/i.test(draft.file.name)) toast("The copy still holds the draft’s own notes and deleted text.");
  } catch (error) {
    toast(error.message);
  }
}

function result({ report, stories, problems, notices }) {
  const outcome = html("div", { role: "status" });
  const notes = notesOf(stories);
  const withDismissals = () => notes.filter(({ key }) => draft.dismissed.has(key))
    .reduce((page, { id }) => page.replace(`id='${id}'`, "$& data-dismissed"), report);
  const body = reportBody(withDismissals());
  body.addEventListener("dismissal", ({ target }) => {
    const { key } = notes.find(({ id }) => id === target.closest(".note").id);
    if (!draft.dismissed.delete(key)) draft.dismissed.add(key);
  });
  return [
    html("div", { class: "toolbar" },
      button(draft.text ? "Edit the draft" : "Back", { onclick: () => change({ checked: null }) }),
      button("Check another", { onclick: () => change(blank()) }),
      fileButton("Check against transcripts", (files) => check({ material: [...draft.material, ...files] }, outcome)),
      saveButton(withDismissals, `${stem()} report`),
      button("Word copy with comments", { onclick: () => saveWordCopy(notes) }),
      aside("Nothing was stored.")),
    outcome,
    problems.map((message) => trouble({ message }, outcome)),
    notices.map((message) => notice(message)),
    body,
  ];
}

export const draftPage = () => (draft.checked ? result(draft.checked) : editor());
