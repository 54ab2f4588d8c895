// Reading a player's army lists, and handing one in.

import { Mistake } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { allRules } from "../../core/missions.js";
import { decimalIn, decimalInput } from "../../parts/decimal.js";
import { dialog, field, formDialog, select } from "../../parts/forms.js";
import { notice } from "../../parts/states.js";
import { playerName } from "../wording.js";
import t from "./strings.js";

/** @import { Api, ArmyList, Named } from "./types.js" */

/** @param {ArmyList} list */
function listBlock({ points, sealed, over_limit, text }) {
  return h(
    ".stack.tight",
    h(
      "p.row",
      points !== null && h("strong", t.points(points)),
      over_limit && h("span.badge.bad", t.overLimit),
      sealed && h("span.badge", t.sealed),
    ),
    text === null ? h("p.quiet", sealed ? t.sealedHint : t.erased) : h("pre.army-list", text),
  );
}

/**
 * Opens a player's lists in a dialog, above any `actions`.
 * @param {Api} api
 * @param {string} path The tournament's, in the API.
 * @param {Named} player
 * @param {unknown[]} actions
 * @returns {Promise<HTMLDialogElement>}
 */
export async function showLists(api, path, player, ...actions) {
  const { items } = await api.get(`${path}/players/${player.id}/lists`);
  const lists = items.length ? items.map(listBlock) : h("p.quiet", t.noList);
  return dialog(`${t.armyList}: ${playerName(player)}`, lists, h(".row", actions));
}

/**
 * Asks for a list, and shows it as it was taken. The mission is asked only if the plan has several that take one.
 * @param {Api} api
 * @param {string} path
 * @param {Named} player
 * @param {() => Promise<unknown>} onDone
 */
export async function openHandIn(api, path, player, onDone) {
  const [{ details, settings }, missions] = await Promise.all([api.get(path), allRules(api, path.split("/").at(-1))]);
  const planned = [...new Set(settings.rounds.map((/** @type {{ mission: string }} */ plan) => plan.mission))];
  const choices = planned.filter((id) => missions[id]?.takes_roster).map((id) => [id, missions[id].title]);
  const total = decimalInput(null);

  /** @param {{ text: string, file: File, mission?: string }} values */
  async function submit({ text, file, mission }) {
    if (!file.name && !text.trim()) throw new Mistake(t.pasteOrFile);
    const query = { mission, points: decimalIn(total) };
    const list = await api.post(`${path}/players/${player.id}/lists`, file.name ? file : text, { query });
    await onDone();
    const warnings = list.warnings.map((/** @type {string} */ warning) => h("p.small", warning));
    dialog(t.accepted, warnings.length > 0 && notice("warn", warnings), listBlock(list));
  }

  formDialog(
    `${t.armyList}: ${playerName(player)}`,
    t.handIn,
    submit,
    choices.length > 1 && field(t.whichGame, select("mission", choices)),
    field(t.paste, h("textarea", { name: "text", rows: 8 })),
    field(t.file, h("input", { type: "file", name: "file" }), t.fileHint),
    details.points_limit !== null && field(t.total, total, t.totalHint(details.points_limit)),
  );
}
