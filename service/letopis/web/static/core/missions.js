// The missions' rules and vocabulary, in the reader's language.

import { Api, address } from "./api.js";

const withTerms = (rules, query = {}) => ({
  ...rules,
  page: address(`/missions/${rules.id}`, query),
  term: (code) => (Object.hasOwn(rules.terms, code) ? rules.terms[code] : String(code)),
});

/** A mission as the API gives it, with `term(code)`: the word for a seat, a phase, an action or a marker. */
export const rulesOf = async (mission, query = {}, api = new Api()) =>
  withTerms(await api.get(`/v1/missions/${mission}`, query), query);

/** The same for the rules that a game is played under: its own revision, with its own numbers. */
export const rulesOfGame = async (api, game) => withTerms(await api.get(`/v1/games/${game}/rules`), { game });

/** Every mission that the token may read, by id. With a `tournament`, the files that it has played are among them. */
export async function allRules(api = new Api(), tournament = null) {
  const items = await api.all("/v1/missions", { tournament });
  return Object.fromEntries(items.map((rules) => [rules.id, withTerms(rules, { tournament })]));
}

/** The words that every mission has, such as the seats', for a list of games whose own rules are not at hand. */
export const commonTerms = async () => withTerms((await new Api().get("/v1/missions", { limit: 1 })).items[0]);
