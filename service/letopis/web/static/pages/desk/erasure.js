// Erasing a person from this tournament.

import { h } from "../../core/dom.js";
import { eraseWithMentions } from "../../tournament/erasure.js";
import t from "./strings.js";

/**
 * @param {import("../../tournament/types.js").Desk} desk
 * @param {string} person
 * @param {boolean} isJudge
 */
export const openErasure = ({ api, id, path, changing }, person, isJudge = false) =>
  eraseWithMentions(
    (also) => api.get(`${path}/mentions`, { person, also }),
    (texts) => changing(api.post(`${path}/erasures`, { person, texts })),
    t.erase,
    h("p", isJudge ? t.eraseJudgeHint : t.eraseHint),
    !isJudge && h("p.small", h("a", { href: `/people/${id}.${person}` }, t.eraseEverywhere)),
  );
