// What webhooks and tokens have in common: a reach, and a secret that is shown once.

import { h } from "../../core/dom.js";
import { dialog, field, select } from "../../parts/forms.js";
import t from "./strings.js";

/**
 * @typedef {import("../../core/api.js").Api} Api
 * @typedef {{ id: string, name: string }} Tournament
 * @typedef {{ game: string | null, tournament: string | null }} Reach
 */

/** @param {Reach} reach @param {Tournament[]} tournaments */
export function reachOf({ game, tournament }, tournaments) {
  if (game) return h("a", { href: `/games/${game}` }, t.oneGame);
  if (!tournament) return t.everything;
  const name = tournaments.find(({ id }) => id === tournament)?.name;
  return h("a", { href: `/tournaments/${tournament}` }, h("bdi", name || t.oneTournament));
}

/** @param {Tournament[]} tournaments */
export const reachField = (tournaments) =>
  field(t.reach, select("tournament", [["", t.everything], ...tournaments.map(({ id, name }) => [id, name])]));

/** Those of the parts that there are, with dots between. @param {unknown[]} parts */
export const particulars = (...parts) =>
  h(
    "small.quiet",
    parts.filter(Boolean).flatMap((part, index) => (index ? [" · ", part] : [part])),
  );

/** Plain http has no clipboard. @param {string} title @param {string} secret @param {...unknown} more */
export function showSecret(title, secret, ...more) {
  const input = h("input", { readonly: true, value: secret, onfocus: () => input.select() });
  dialog(title, field(title, input, t.shownOnce), more);
}
