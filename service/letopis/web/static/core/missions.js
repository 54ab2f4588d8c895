// The missions' rules and vocabulary, in the reader's language.

import { Api } from "./api.js";

const withTerms = (rules) => ({
  ...rules,
  term: (code) => (Object.hasOwn(rules.terms, code) ? rules.terms[code] : String(code)),
});

/** A mission as the API gives it, with `term(code)`: the word for a seat, a phase, an action or a marker. */
export const rulesOf = async (mission) => withTerms(await new Api().get(`/v1/missions/${mission}`));

/** Every mission, by id. */
export async function allRules() {
  const { items } = await new Api().get("/v1/missions");
  return Object.fromEntries(items.map((rules) => [rules.id, withTerms(rules)]));
}
