// The missions' rules and vocabulary, in the reader's language.

import { Api, address } from "./api.js";

export const withTerms = (rules, query = {}) => ({
  ...rules,
  page: address(`/missions/${rules.id}`, query),
  term: (code) => (Object.hasOwn(rules.terms, code) ? rules.terms[code] : String(code)),
});

/** A mission as the API gives it, with `term(code)`: the word for a seat, a phase, an action or a marker. */
export const rulesOf = async (mission, query = {}, api = new Api(), omit = null) =>
  withTerms(await api.get(`/v1/missions/${mission}`, { ...query, omit }), query);

/** The same for the rules that a game is played under: its own revision, with its own numbers. */
export const rulesOfGame = async (api, game, omit = null) =>
  withTerms(await api.get(`/v1/games/${game}/rules`, { omit }), { game });

/**
 * Every mission that the token may read, by id, with no clauses, and with only those of "options" and "terms" that are
 * `wanted`. With a `tournament`, the files that it has played are among them.
 */
export async function allRules(api = new Api(), tournament = null, wanted = []) {
  const omit = ["clauses", "options", "terms"].filter((part) => !wanted.includes(part));
  const items = await api.all("/v1/missions", { tournament, omit });
  return Object.fromEntries(items.map((rules) => [rules.id, withTerms(rules, { tournament })]));
}

/** The words that every mission has, such as the seats', for a list of games whose own rules are not at hand. */
export const commonTerms = async () =>
  withTerms((await new Api().get("/v1/missions", { limit: 1, omit: "clauses,options" })).items[0]);
