// Making and undoing corrections.
import { refresh } from "./address.js";
import { call } from "./api.js";
import { button } from "./forms.js";
import { toast } from "./toast.js";

export function undoButton({ correction, summary }) {
  async function onclick() {
    try {
      await call("POST", `corrections/${correction}/undo`);
      toast(`Undone: ${summary}`);
      refresh();
    } catch (error) {
      toast(error.message);
    }
  }
  return button("Undo", { onclick, "aria-label": `Undo: ${summary}` });
}

/** Makes a correction, draws the page again, and offers to undo it. */
export async function correct(correction) {
  const { corrections: [made] } = await call("POST", "corrections", {}, JSON.stringify(correction));
  toast(made.summary, undoButton(made));
  refresh();
}
