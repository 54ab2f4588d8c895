// Reading a player's army lists, and handing one in.

import { Mistake } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { allRules } from "../../core/missions.js";
import { decimalIn, decimalInput } from "../../parts/decimal.js";
import { checkbox, dialog, field, formDialog, select } from "../../parts/forms.js";
import { notice } from "../../parts/states.js";
import { playerName } from "../wording.js";
import t from "./strings.js";

/** @import { Api, ArmyList, Player } from "../types.js" */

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
 * @param {Player} player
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
 * @param {Player} player
 * @param {() => Promise<unknown>} onDone
 */
export async function openHandIn(api, path, player, onDone) {
  const [{ details, settings }, missions] = await Promise.all([api.get(path), allRules(api, path.split("/").at(-1))]);
  const planned = [...new Set(settings.rounds.map((/** @type {{ mission: string }} */ plan) => plan.mission))];
  const choices = planned.filter((id) => missions[id]?.takes_roster).map((id) => [id, missions[id].title]);
  const total = decimalInput(null);

  const isEditable = choices.some(([id]) => !missions[id].kept);

  /** @param {ArmyList & { warnings: string[] }} list */
  async function accepted(list) {
    await onDone();
    const warnings = list.warnings.map((warning) => h("p.small", warning));
    dialog(t.accepted, warnings.length > 0 && notice("warn", warnings), listBlock(list));
  }

  /** @param {{ text: string, file: File, mission?: string, edit?: string }} values */
  async function submit({ text, file, mission, edit }) {
    if (!file.name && !text.trim()) throw new Mistake(t.pasteOrFile);
    const [lists, query] = [`${path}/players/${player.id}/lists`, { mission, points: decimalIn(total) }];
    const body = file.name ? file : text;
    const editFirst = async () => {
      const { editList } = await import("../../roster/handing-in.js");
      const handIn = (/** @type {object} */ edited) => api.post(`${lists}/edited`, edited, { query }).then(accepted);
      await editList(`${t.armyList}: ${playerName(player)}`, api, mission ?? choices[0][0], body, handIn);
    };
    if (edit) return editFirst();
    // A roster that the mission cannot take as it was read, such as a later edition's, is put right in the editor.
    const isUnfit = (/** @type {any} */ error) => isEditable && error.problem?.field?.startsWith("rosters.");
    return api
      .post(lists, body, { query })
      .then(accepted, (error) => (isUnfit(error) ? editFirst() : Promise.reject(error)));
  }

  formDialog(
    `${t.armyList}: ${playerName(player)}`,
    t.handIn,
    submit,
    choices.length > 1 && field(t.whichGame, select("mission", choices)),
    field(t.paste, h("textarea", { name: "text", rows: 8 })),
    field(t.file, h("input", { type: "file", name: "file" }), t.fileHint),
    isEditable && checkbox("edit", t.editFirst),
    details.points_limit !== null && field(t.total, total, t.totalHint(details.points_limit)),
  );
}
