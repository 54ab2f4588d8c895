// A judge writes an action in the same sheet as the players do, over the board as it stood at that point.

import { Mistake } from "../core/api.js";
import { sentence } from "../core/dom.js";
import { actionSchemas } from "../core/schemas.js";
import { Cast } from "../pages/table/cast.js";
import { compose } from "../pages/table/composer.js";
import { boardPicture } from "../parts/board.js";
import { select } from "../parts/forms.js";
import t from "./strings.js";

const OF_EVERY_MISSION = ["roll", "scatter", "choose", "attest", "decline", "set_board", "concede"];

export async function actionWriter(api, rules, id) {
  const schemas = await actionSchemas();

  function kindControl(chosen = null) {
    const kinds = [...rules.actions, ...OF_EVERY_MISSION].map((type) => [type, sentence(rules.term(type))]);
    return select(null, kinds, chosen, { required: true });
  }

  /** Gives an action to stand after entry `at`, starting from the fields of an `earlier` one. */
  async function write(type, at, earlier = {}) {
    // The log has only a digest of the note, and the service makes a new salt.
    const { type: _, note, salt, ...values } = earlier;
    const moment = { at: Math.max(1, at), as: "ruled" };
    const board = boardPicture(api, id).show({ ...moment, framing: "table" });
    const [view, picture] = await Promise.all([api.get(`/v1/games/${id}`, moment), board]);
    const cast = new Cast(rules, view);
    const showsPositions = Object.values(view.board).some((piece) => piece.at);
    return new Promise((resolve, reject) => {
      // `behind` offers every choice: what is legal at this point depends on the other remedies.
      const table = { view, cast, schemas, picture, showsPositions, held: cast.seats, behind: true };
      Object.assign(table, { api, path: `/v1/games/${id}`, earlier: moment });
      const sheet = compose({ ...table, post: ({ body }) => resolve(body) }, type, structuredClone(values));
      sheet.addEventListener("close", () => reject(new Mistake(t.noAction)));
    });
  }

  return { kindControl, write };
}
