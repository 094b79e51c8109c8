// The report on an article in the archive.
import { address, go } from "../address.js";
import { call, get, server } from "../api.js";
import { html } from "../dom.js";
import { button } from "../forms.js";
import { reportBody, saveButton } from "../reports.js";
import { toast } from "../toast.js";

async function remove(id) {
  if (!confirm("Remove this article and all its versions from the archive? This cannot be undone.")) return;
  toast("Removing it. The whole archive is being rewritten, so that none of its words stay behind.");
  try {
    await call("DELETE", `articles/${id}`);
    go(address("articles"));
  } catch (error) {
    toast(error.message, error.code === "busy" ? button("Try again", { onclick: () => remove(id) }) : null);
  }
}

export async function articlePage({ statement }, id) {
  const report = await get(`articles/${id}`, { format: "html" });
  const body = reportBody(report);
  body.querySelector(`[id="s1-t${Number(statement)}"]`)?.closest(".paragraph").toggleAttribute("data-arrive", true);
  return [
    html("div", { class: "toolbar" }, saveButton(report, `Article ${id} report`),
      !server.read_only && button("Remove from the archive", { onclick: () => remove(id) })),
    body,
  ];
}
