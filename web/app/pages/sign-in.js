// Asking for the server's token.
import { refresh } from "../address.js";
import { forgetToken, get, rememberToken } from "../api.js";
import { heading } from "../dom.js";
import { field, form, input, submit } from "../forms.js";

async function signIn({ token }) {
  const wrong = new Error("That is not this server’s token.");
  if (!/^[!-~]+$/.test(token.trim())) throw wrong;
  rememberToken(token.trim());
  await get("status").catch((error) => {
    forgetToken();
    throw error.code === "token_needed" ? wrong : error;
  });
  refresh();
}

export function signInPage() {
  return [
    heading("This archive needs its token", "Ask whoever started the server. This browser will remember it."),
    form({ class: "query" }, signIn,
      field("Token", input("token", "", { type: "password", required: true, "data-focus": true })), submit("Open")),
  ];
}
