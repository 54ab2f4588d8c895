// What an organiser sets once: the details, sign-up, the seal on the lists, and who may watch.

import { h } from "../../../core/dom.js";
import { closingButton } from "../../../parts/closing.js";
import { actionButton, dialog, formDialog, linkField } from "../../../parts/forms.js";
import { localWarning, qrCode } from "../../../parts/qr.js";
import { notice } from "../../../parts/states.js";
import { detailsEditor, whenAndWhere } from "../../../tournament/day/details.js";
import t from "./strings.js";

/** @import { ArmyList, Desk, Tournament } from "../../../tournament/types.js" */

/**
 * Shows a link that many share, making it first if there is none. It can be replaced and revoked from there.
 * @param {Desk} desk
 * @param {"sign_up" | "spectators"} kind
 */
async function openSharedLink(desk, kind, renew = false) {
  const { api, id, path, changing } = desk;
  const [route, words] = [`${path}/${kind === "sign_up" ? "sign-up" : "spectator"}-link`, t.links[kind]];
  const link = (!renew && (await api.get(`${path}/links`))[kind]) || (await changing(api.post(route))).link;
  dialog(
    words.title,
    localWarning(),
    h(".row", qrCode(link, words.title), h("p.link-hint", words.hint)),
    linkField(t.link, link),
    h(
      ".row.rare",
      h("a.button", { href: `/tournaments/${id}/print?sheet=poster` }, t.print),
      closingButton("button", t.replaceLink, () => openSharedLink(desk, kind, true)),
      closingButton("button.danger", words.revoke, () => changing(api.delete(route))),
    ),
  );
}

/**
 * The rows of the card.
 * @param {Desk} desk
 * @param {Tournament} tournament
 * @param {ArmyList[]} lists
 * @param {number} playerCount
 */
export function eventRows(desk, tournament, lists, playerCount) {
  const { api, id, path, changing } = desk;
  const isOver = tournament.status === "finished";
  /** @type {(label: string, work: () => unknown) => HTMLElement} */
  const button = (label, work) => actionButton("button", label, work, { "data-key": label });
  /** @type {(label: string, route: string, ...hints: unknown[]) => HTMLElement} */
  const confirmed = (label, route, ...hints) =>
    button(label, () => formDialog(label, label, () => changing(api.post(`${path}/${route}`)), hints));
  /** @type {(title: string, state: string, ...buttons: unknown[]) => HTMLElement} */
  const row = (title, state, ...buttons) =>
    h("li.row.spread", h("div", h("strong", title), h("p.quiet.small", state)), h(".row", buttons));

  function openDetails() {
    const editor = detailsEditor(tournament.details);
    formDialog(t.details, t.save, () => changing(api.patch(`${path}/details`, editor.read())), editor.fields);
  }

  const handedIn = new Set(lists.map((list) => list.player.id)).size;
  const missing = playerCount > handedIn && notice("warn", t.withoutList(playerCount - handedIn));
  const inTheOpen = lists.length > 0 && notice("warn", t.stayOpen(lists.length));
  return [
    row(t.details, whenAndWhere(tournament.details) || t.noDetails, button(t.edit, openDetails)),
    !isOver &&
      row(
        t.signUp,
        tournament.sign_up_open ? t.signUpOpen : t.signUpClosed,
        button(tournament.sign_up_open ? t.links.sign_up.title : t.openSignUp, () => openSharedLink(desk, "sign_up")),
      ),
    row(
      t.lists,
      `${t.handedIn(handedIn)} · ${t.sealing[tournament.lists]}`,
      tournament.lists === "sealed"
        ? confirmed(t.reveal, "lists/reveal", h("p", t.revealHint), missing)
        : !isOver && confirmed(t.seal, "lists/seal", h("p", t.sealHint), inTheOpen),
    ),
    row(
      t.watching,
      tournament.public ? t.isPublic : t.isPrivate,
      !tournament.public && [
        button(t.links.spectators.title, () => openSharedLink(desk, "spectators")),
        confirmed(t.makePublic, "make-public", h("p", t.publicHint)),
      ],
    ),
    playerCount > 0 &&
      row(t.personalLinks, t.linksHint, h("a.button", { href: `/tournaments/${id}/print?sheet=links` }, t.print)),
  ];
}
