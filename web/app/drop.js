// Taking files that are chosen, or dropped anywhere on a page that has a drop zone.
import { html } from "./dom.js";

const takers = new WeakMap();
/** The zone under the pointer, or else the page's first. */
const zoneOf = ({ target }) => target.closest?.(".drop") ?? document.querySelector(".drop");
const leaveZone = () => document.querySelector(".drop.ready")?.classList.remove("ready");

function chooser(many, take) {
  const onchange = ({ target }) => {
    if (target.files.length) take([...target.files]);
    target.value = "";
  };
  return html("input", { type: "file", class: "unseen", multiple: many, onchange });
}

/** Calls `take` with a list of files. With `many`, a dropped folder gives the files inside it. */
export function dropZone({ prompt, hint, many, take }) {
  const zone = html("label", { class: "drop" }, chooser(many, take), html("b", {}, prompt), hint && html("span", { class: "aside" }, hint));
  takers.set(zone, take);
  return zone;
}

export const fileButton = (label, take) => html("label", { class: "button" }, chooser(true, take), label);

async function filesIn(entry) {
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const reader = entry.createReader();
  const entries = [];
  // A folder is listed in batches, of which the last is empty.
  for (let batch; (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length; ) {
    entries.push(...batch.filter(({ name }) => !name.startsWith(".")));
  }
  entries.sort((a, b) => a.name.localeCompare(b.name));
  const files = (await Promise.all(entries.map(filesIn))).flat();
  // The path tells apart two files of one name, which would otherwise be versions of one article.
  return files.map((file) => new File([file], `${entry.name}/${file.name}`));
}

async function droppedFiles(transfer) {
  const lists = [...transfer.items].filter(({ kind }) => kind === "file").map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : [item.getAsFile()];
  });
  return (await Promise.all(lists)).flat();
}

const carriesFiles = (event) => event.dataTransfer.types.includes("Files");

// A file that misses the zone would otherwise be opened by the browser, in place of this page.
document.addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  event.dataTransfer.dropEffect = zoneOf(event) ? "copy" : "none";
  leaveZone();
  zoneOf(event)?.classList.add("ready");
});

document.addEventListener("dragleave", leaveZone);

document.addEventListener("drop", async (event) => {
  const zone = zoneOf(event);
  if (!carriesFiles(event)) return;
  event.preventDefault();
  leaveZone();
  takers.get(zone)?.(await droppedFiles(event.dataTransfer));
});
