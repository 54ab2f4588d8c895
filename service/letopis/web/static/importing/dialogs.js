// The dialogs that bring in a list of players and a roster.

import { dialog } from "../parts/forms.js";
import { importer, understoodTable } from "./importer.js";
import t from "./strings.js";

/**
 * @typedef {import("../core/api.js").Api} Api
 * @typedef {{name: string, club: string | null, army: string | null}} Player
 * @typedef {{name: string, models: {name: string}[] | number, tags?: string[],
 *   numbers?: Record<string, number>}} Unit
 */

/**
 * @param {string} title
 * @param {import("./importer.js").Importing} importing
 */
function importDialog(title, importing) {
  /** @param {Parameters<typeof importing.confirm>} given */
  const confirm = async (...given) => {
    await importing.confirm(...given);
    element.close();
  };
  const element = dialog(title, importer({ ...importing, confirm }));
  element.classList.add("broad");
}

/**
 * @param {string} title
 * @param {Api} api
 * @param {string} tournament The tournament's path in the API.
 * @param {(entering: Promise<{items: Player[]}>) => Promise<unknown>} onEntering
 */
export function openPlayerImport(title, api, tournament, onEntering) {
  const path = `${tournament}/players/import`;
  const row = (/** @type {Player} */ { name, club, army }) => [name, club, army];
  importDialog(title, {
    api,
    path,
    paste: t.players.paste,
    understood: ({ items }) => understoodTable(t.players.found(items.length), t.players.headings, items.map(row)),
    confirmLabel: title,
    confirm: (file, query) => onEntering(api.post(path, file, { query })),
  });
}

/**
 * @param {string} title
 * @param {Api} api
 * @param {string} mission
 * @param {(roster: {points: number | null, units: Unit[], warnings: string[]}, name: string) => void} onRead
 */
export function openRosterImport(title, api, mission, onRead) {
  importDialog(title, {
    api,
    path: "/v1/rosters",
    query: () => ({ mission }),
    paste: t.roster.paste,
    understood: ({ units, points }) => {
      const caption = [t.roster.found(units.length), points !== null && t.roster.points(points)];
      return understoodTable(caption.filter(Boolean).join(", "), t.roster.headings, units.map(unitRow));
    },
    confirmLabel: t.roster.use,
    confirm: (file, _, { points, units, warnings }) =>
      onRead({ points, units, warnings }, file instanceof File ? file.name : t.roster.pasted),
  });
}

/** @param {Unit} unit */
function unitRow({ name, models, tags = [], numbers = {} }) {
  if (typeof models === "number") {
    return [
      name,
      [`${models}\u00a0×`, ...tags, ...Object.entries(numbers).map((pair) => pair.join("\u00a0"))].join(" "),
    ];
  }
  const counts = new Map();
  for (const model of models) counts.set(model.name, (counts.get(model.name) ?? 0) + 1);
  return [name, [...counts].map(([model, count]) => `${count}\u00a0× ${model}`).join(", ")];
}
