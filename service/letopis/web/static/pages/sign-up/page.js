// Signing up with no token, and waiting to be admitted. The browser keeps the request, whose key fetches the answer.

import { Api, newKey } from "../../core/api.js";
import { fill, h, setTitle } from "../../core/dom.js";
import { poll } from "../../core/poll.js";
import { heldTokens, signIn } from "../../core/session.js";
import { recall, remember } from "../../core/storage.js";
import { field, form } from "../../parts/forms.js";
import { connectionBadge, emptyState, notice } from "../../parts/states.js";
import { aboutEvent, whenAndWhere } from "../../tournament/day/details.js";
import t from "./strings.js";

/** @typedef {{ name: string, club: string | null, army: string | null, code: string | null, key: string }} Request */

const POLL_MS = 5000;

/**
 * @param {HTMLElement} main
 * @param {{ tournament: string }} parameters
 */
export default async function (main, { tournament: id }) {
  const [api, path, home, slot] = [new Api(), `/v1/tournaments/${id}`, `/tournaments/${id}`, `sign-up.${id}`];
  const code = new URLSearchParams(location.search).get("code");
  const [head, body, connection] = [h(".stack.tight"), h("section.card.stack"), connectionBadge()];
  const key = newKey();

  /** @param {Request} request */
  async function send(request) {
    const { status, token } = await api.post(`${path}/sign-ups`, request);
    // Only the request can fetch the token again, so it is kept until the token is.
    if (token) await signIn(token);
    remember(slot, status === "waiting" ? request : null);
    if (status === "waiting") return fill(body, emptyState(t.waiting(request.name), t.keepOpen, connection.element));
    if (status === "declined") return fill(body, emptyState(...t.declined));
    return location.assign(home);
  }

  /** @param {Record<string, string>} values */
  const submit = ({ name, club, army }) =>
    send({ name: name.trim(), club: club.trim() || null, army: army.trim() || null, code, key });

  /** @type {(name: string, label: string, hint?: string) => HTMLElement} */
  const text = (name, label, hint) =>
    field(label, h("input", { name, maxlength: 200, required: name === "name" }), hint);

  // Whoever has signed up still gets the answer after the link has stopped working.
  const invitation = await api.get(`${path}/invitation`, { code }).catch((/** @type {any} */ error) => {
    if (error.code !== "signup.link_lapsed") throw error;
  });
  const isEntered = heldTokens().some((/** @type {any} */ token) => token.tournament === id && token.role === "player");
  setTitle(invitation ? `${t.title}: ${invitation.name}` : t.title);
  fill(
    head,
    h("p.eyebrow", t.title),
    h("h1", invitation?.name ?? t.title),
    invitation && [h("p.quiet", whenAndWhere(invitation.details)), aboutEvent(invitation.details)],
  );
  if (recall(slot)) await send(recall(slot));
  else if (isEntered) fill(body, notice("good", t.entered), h("a.button.primary", { href: home }, t.toCard));
  else if (!invitation?.open) fill(body, emptyState(...t.closed));
  else fill(body, form(t.signUp, submit, text("name", t.name, t.nameHint), text("club", t.club), text("army", t.army)));
  fill(main, h(".stack", head, body));
  poll(async () => recall(slot) && send(recall(slot)), POLL_MS, connection.set);
}
