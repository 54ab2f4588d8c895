// A game's links, for its organiser to hand out, as often as they are needed.

import { ApiError } from "../../core/api.js";
import { fill, setTitle } from "../../core/dom.js";
import { rulesOfGame } from "../../core/missions.js";
import { apiOf, connectToGame, heldTokens } from "../../core/session.js";
import { failure } from "../../parts/states.js";
import { invitations } from "../new-game/invitations.js";
import t from "./strings.js";

/** @param {HTMLElement} main @param {{ game: string }} parameters */
export default async function (main, { game }) {
  setTitle(t.title);
  const organisers = heldTokens()
    .map(apiOf)
    .filter((/** @type {{ organiser: boolean }} */ api) => api.organiser);
  if (!organisers.length) return fill(main, failure(new ApiError(401), t.needsOrganiser));
  const { api: reader, view } = await connectToGame(game, "official");
  const api = reader.organiser ? reader : organisers[0];
  const [rules, tokens] = await Promise.all([
    rulesOfGame(api, game, "clauses,options"),
    api.get(`/v1/games/${game}/tokens`),
  ]);
  return fill(main, invitations(rules, { ...view, ...tokens }));
}
