// Starting a game.

import { Api, ApiError } from "../../core/api.js";
import { fill, h, setTitle } from "../../core/dom.js";
import { allRules, commonTerms } from "../../core/missions.js";
import { apiOf, heldTokens } from "../../core/session.js";
import { matchName } from "../../parts/score.js";
import { failure } from "../../parts/states.js";
import { setupForm } from "./setup.js";
import t from "./strings.js";

const GAMES_LISTED = 10;

/** The games in play, each leading to its links. */
async function inPlay(api) {
  const [terms, { items }] = await Promise.all([commonTerms(), api.get("/v1/games", { status: "playing", limit: GAMES_LISTED })]);
  const line = (game) =>
    h("li", h("a", { href: `/games/${game.id}/links` }, matchName(terms, game)), " ", h("span.quiet", game.title ?? game.mission_title));
  return items.length > 0 && h("details", h("summary", t.inPlay), h("ul.list", items.map(line)));
}

export default async function (main) {
  setTitle(t.title);
  const token = heldTokens().find((held) => new Api(held).organiser);
  if (!token) return fill(main, failure(new ApiError(401), t.needsOrganiser));
  const api = apiOf(token);
  const [missions, games] = await Promise.all([allRules(api), inPlay(api)]);

  async function start(setup) {
    const { id } = await api.post("/v1/games", setup);
    location.assign(`/games/${id}/links`);
  }

  fill(main, h(".stack.new-game", h("h1", t.title), await setupForm(api, missions, start), games));
}
