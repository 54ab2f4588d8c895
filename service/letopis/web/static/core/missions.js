// The missions' rules and vocabulary, in the reader's language.

import { Api, address } from "./api.js";

const withTerms = (rules, query = {}) => ({
  ...rules,
  page: address(`/missions/${rules.id}`, query),
  term: (code) => (Object.hasOwn(rules.terms, code) ? rules.terms[code] : String(code)),
});

/** A mission as the API gives it, with `term(code)`: the word for a seat, a phase, an action or a marker. */
export const rulesOf = async (mission, query = {}) =>
  withTerms(await new Api().get(`/v1/missions/${mission}`, query), query);

/** The same for the rules that a game is played under: its own revision, with its own numbers. */
export const rulesOfGame = async (api, game) => withTerms(await api.get(`/v1/games/${game}/rules`), { game });

/** Every mission, by id. */
export async function allRules() {
  const { items } = await new Api().get("/v1/missions");
  return Object.fromEntries(items.map((rules) => [rules.id, withTerms(rules)]));
}
