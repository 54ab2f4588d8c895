// Admitting those who have signed up, and checking players in.

import { h } from "../../../core/dom.js";
import { actionButton, formDialog } from "../../../parts/forms.js";
import { errorText, notice, toast } from "../../../parts/states.js";
import { playerName } from "../../../tournament/wording.js";
import t from "./strings.js";

/**
 * @import { Desk, Entrant } from "../../../tournament/types.js"
 * @typedef {{ id: string, name: string, club: string | null, army: string | null }} SignUp
 */

/**
 * @param {Desk} desk
 * @param {SignUp[]} waiting
 */
export function signUpsCard({ api, path, changing }, waiting) {
  /** @type {(how: string, whom: SignUp[]) => () => Promise<unknown>} */
  const answer = (how, whom) => () =>
    changing(api.post(`${path}/sign-ups/${how}`, { sign_ups: whom.map(({ id }) => id) }));

  /** @param {SignUp} each */
  const row = (each) =>
    h(
      "li.person",
      h("p", h("bdi", each.name), " ", h("small.quiet", [each.club, each.army].filter(Boolean).join(" · "))),
      actionButton("button.plain", t.decline, answer("decline", [each]), { "data-key": `decline ${each.id}` }),
      actionButton("button", t.admit, answer("admit", [each]), { "data-key": `admit ${each.id}` }),
    );
  const declineAll = () => formDialog(t.declineAll, t.declineAll, answer("decline", waiting), h("p", t.declineHint));
  return (
    waiting.length > 0 &&
    h(
      "section.card.stack.sign-ups",
      h("h2", t.waiting(waiting.length)),
      h("ul.list.people", waiting.map(row)),
      waiting.length > 1 &&
        h(
          ".row",
          actionButton("button.primary", t.admitAll, answer("admit", waiting), { "data-key": "admit all" }),
          h("button.plain", { onclick: declineAll, "data-key": "decline all" }, t.declineAll),
        ),
    )
  );
}

/**
 * @param {Desk} desk
 * @param {Entrant} player
 */
export function checkInBox({ api, path, changing }, player) {
  async function onchange() {
    try {
      await changing(api.post(`${path}/check-ins`, { players: [player.id], present: box.checked }));
    } catch (error) {
      box.checked = player.checked_in;
      toast(errorText(error));
    }
  }

  const properties = { "aria-label": t.isHere(playerName(player)), "data-key": `here ${player.id}`, onchange };
  const box = h("input", { type: "checkbox", checked: player.checked_in, ...properties });
  return h("label.check.here", { title: t.checkIn }, box);
}

/**
 * Before the first round: says how to check in, and once that has begun warns of the missing, who would be paired.
 * @param {Desk} desk
 * @param {Entrant[]} players
 */
export function absentNotice({ api, path, changing }, players) {
  const playing = players.filter((player) => !player.dropped);
  const absent = playing.filter((player) => !player.checked_in);
  const drop = () => changing(api.post(`${path}/check-ins/drop-absent`));
  const onclick = () =>
    formDialog(t.dropAbsent, t.dropAbsent, drop, h("p", absent.map(playerName).join(", ")), h("p.quiet", t.dropHint));
  const button = api.organiser && h("button", { onclick, "data-key": "drop absent" }, t.dropAbsent);
  if (!absent.length) return null;
  if (absent.length === playing.length) return h("p.quiet.small", t.checkInHint);
  return notice("warn.row.spread", h("span", t.absent(absent.length, playing.length)), button);
}
