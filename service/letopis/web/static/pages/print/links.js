// Sheets of QR codes: one for each player to cut out, and a poster for the door.

import { h } from "../../core/dom.js";
import { language } from "../../core/language.js";
import { localWarning, qrCode } from "../../parts/qr.js";
import { emptyState, notice } from "../../parts/states.js";
import { whenAndWhere } from "../../tournament/day/details.js";
import words from "../../tournament/strings.js";
import { playerName } from "../../tournament/wording.js";
import t from "./strings.js";

/**
 * @import { Player, Tournament } from "../../tournament/types.js"
 * @typedef {Player & { link: string | null }} Holder
 * @typedef {{ players: Holder[], spectators: string | null, sign_up: string | null }} Links
 */

/**
 * The link by which anybody in the room can follow the tournament, if there is one.
 * @type {(tournament: Tournament, links: Links) => string | null}
 */
export const watchingLink = ({ id, public: isPublic }, { spectators }) =>
  isPublic ? `/tournaments/${id}` : spectators;

/** @type {(tournament: Tournament, links: Links) => unknown} */
export function personalLinks({ name }, { players }) {
  if (!players.length) return emptyState(...words.nobody);
  const ticket = (/** @type {Holder} */ player) =>
    h(
      "article.ticket.stack.tight",
      h("p.eyebrow", name),
      h("h2", playerName(player)),
      player.link ? qrCode(player.link, playerName(player)) : h("p", t.revoked),
      h("p.quiet.small", t.ownPage),
    );
  players.sort((one, other) => playerName(one).localeCompare(playerName(other), language));
  return [localWarning(), notice("warn.no-print", t.handOut), h(".tickets", players.map(ticket))];
}

/** @type {(tournament: Tournament, links: Links) => unknown} */
export function poster(tournament, links) {
  const codes = [
    [links.sign_up, t.signUpHere],
    [watchingLink(tournament, links), t.followHere],
  ].filter(([link]) => link);
  if (!codes.length) return emptyState(...t.noPoster);
  return [
    localWarning(),
    h(
      ".card.stack.sheet.poster",
      h("h2", tournament.name),
      h("p", whenAndWhere(tournament.details)),
      h(
        ".row",
        codes.map(([link, label]) => h("figure", qrCode(link, label), h("figcaption", label))),
      ),
    ),
  ];
}
