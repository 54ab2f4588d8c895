// Erasing a person from this tournament.

import { h } from "../../core/dom.js";
import { eraseWithMentions } from "../../tournament/erasure.js";
import t from "./strings.js";

/**
 * @param {import("../../tournament/pack/types.js").Desk} desk
 * @param {string} person
 */
export const openErasure = ({ api, path, changing }, person) =>
  eraseWithMentions(
    (also) => api.get(`${path}/mentions`, { person, also }),
    (texts) => changing(api.post(`${path}/erasures`, { person, texts })),
    t.erase,
    h("p", t.eraseHint),
    h("p.small", h("a", { href: `/people/${path.split("/").pop()}.${person}` }, t.eraseEverywhere)),
  );
