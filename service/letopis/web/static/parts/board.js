// The service's picture of a game. It is fetched and inlined, because an `img` cannot send a token.

import { fill, h, picture } from "../core/dom.js";
import { loading } from "./states.js";
import t from "./strings.js";

export function boardPicture(api, game) {
  const element = h(".board", loading());
  let latest = null;

  /** Takes the query of board.svg. Gives the picture, or null if a later call overtook this one. */
  async function show(query = {}, cache = "default") {
    const mine = (latest = api.text(`/v1/games/${game}/board.svg`, { captions: false, ...query }, cache));
    const svg = picture(await mine);
    if (mine !== latest) return null;
    if (!svg.hasAttribute("aria-label")) svg.setAttribute("aria-label", t.board);
    fill(element, svg);
    return svg;
  }

  return { element, show };
}
