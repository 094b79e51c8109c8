// The corrections made to the archive's sources.
import { address } from "../address.js";
import { get, server } from "../api.js";
import { undoButton } from "../correct.js";
import { details, heading, html, notice, section } from "../dom.js";
import { counted } from "../words.js";

function entry(correction) {
  const { summary, time, undone, source } = correction;
  const when = new Date(time).toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" });
  return html("li", { class: "correction" },
    html("div", {},
      html(undone ? "del" : "p", { dir: "auto" }, summary),
      details(when, undone && "undone", html("a", { href: address(`sources/${source}`) }, "The source"))),
    !undone && !server.read_only && undoButton(correction));
}

export async function correctionsPage() {
  const { corrections } = await get("corrections");
  return [
    heading("Corrections", "Sources that were merged, split, renamed or tagged."),
    corrections.length
      ? section(`${counted(corrections.length, "correction")}, the latest first`, html("ul", { class: "statements" }, corrections.map(entry)))
      : notice("There are none yet. To make one, open a ", html("a", { href: address("sources") }, "source’s page"), "."),
  ];
}
