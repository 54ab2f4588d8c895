// Says so when the standings of a finished tournament are no longer those that it finished with.

import { h } from "../core/dom.js";
import { notice } from "../parts/states.js";
import t from "./strings.js";
import { playerName } from "./wording.js";

/** @param {{ id: string, revised: object[] }} tournament */
export function revisedNotice({ id, revised }) {
  const link = h("a.no-print", { href: `/tournaments/${id}/history` }, t.whatChanged);
  return revised.length > 0 && notice("warn", h("p", t.revised(revised.map(playerName).join(", ")), " ", link));
}
