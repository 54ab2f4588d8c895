// Signing in and out.

import { h } from "../core/dom.js";
import { heldTokens, signIn, signOut } from "../core/session.js";
import { dialog, field, form } from "./forms.js";
import t from "./strings.js";

function heldToken(token) {
  const reach = (token.game && t.oneGame) || (token.tournament && t.oneTournament);
  const leave = () => {
    signOut(token);
    location.reload();
  };
  return h(
    "li.row.spread",
    h("span", h("strong", t.roles[token.role]), " ", h("span.quiet", [token.name ?? token.seat, reach].filter(Boolean).join(", "))),
    h("button", { onclick: leave }, t.signOut),
  );
}

async function enter({ token }) {
  const [text, linked] = token.trim().split("#token=");
  await signIn(linked ? decodeURIComponent(linked) : text);
  location.reload();
}

export function openAccess() {
  const held = heldTokens();
  const input = h("input", { name: "token", type: "password", required: true, autocomplete: "off" });
  dialog(
    held.length ? t.access : t.signIn,
    held.length > 0 && h("ul.list", held.map(heldToken)),
    form(t.signIn, enter, field(t.token, input, t.tokenHint)),
  );
}
