// Starting a game, and handing out its links.

import { Api, ApiError } from "../../core/api.js";
import { fill, h, setTitle } from "../../core/dom.js";
import { allRules } from "../../core/missions.js";
import { apiOf, heldTokens } from "../../core/session.js";
import { failure } from "../../parts/states.js";
import { invitations } from "./invitations.js";
import { setupForm } from "./setup.js";
import t from "./strings.js";

export default async function (main) {
  setTitle(t.title);
  const token = heldTokens().find((held) => new Api(held).organiser);
  if (!token) return fill(main, failure(new ApiError(401), t.needsOrganiser));
  const api = apiOf(token);
  const missions = await allRules(api, null, ["options", "terms"]);

  // The tokens are shown once, so they are kept with this step of the browser's history, which a reload returns to.
  async function start(setup) {
    const { id, mission, title, seats, tokens, scorekeeper_token } = await api.post("/v1/games", setup);
    history.pushState({ id, mission, title, seats, tokens, scorekeeper_token }, "");
    draw();
    main.focus();
    scrollTo(0, 0);
  }

  function draw() {
    const game = history.state;
    if (game) fill(main, invitations(missions[game.mission], game));
    else fill(main, h(".stack.new-game", h("h1", t.title), setupForm(api, missions, start)));
  }

  addEventListener("popstate", () => location.hash || draw());
  return draw();
}
