// The organiser's part of a player's page: joining spellings, parting namesakes, undoing either, and erasing.

import { Mistake } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { actionButton, checkbox, field, formDialog } from "../../parts/forms.js";
import { listEntry, personLink, personName, tallyText } from "../../seasons/parts.js";
import words from "../../seasons/strings.js";
import { eventDate } from "../../tournament/day/details.js";
import { eraseWithMentions } from "../../tournament/erasure.js";
import t from "./strings.js";

/**
 * @import { Api, Person, PersonRef } from "../../seasons/types.js"
 * @typedef {{ id: string, name: string | null, event: string | null, day: string }} Appearance
 * @typedef {{ id: string, type: "joining" | "parting", names: string[], appearances: Appearance[] }} Decision
 * @typedef {{ api: Api, path: string, redraw: () => Promise<void> }} Owner
 */

const CANDIDATES = 20;

const where = (/** @type {Appearance} */ each) => `${each.event ?? words.casualGame}, ${eventDate(each.day)}`;

/** @param {Owner} owner @param {string} organiser @param {string} name @param {Appearance[]} appearances */
async function openJoining({ api, path, redraw }, organiser, name, appearances) {
  const [search, found] = [h("input", { type: "search", maxlength: 200, oninput: look }), h(".choices")];
  const candidate = (/** @type {Person} */ person) =>
    h(
      "label.check",
      h("input", { type: "radio", name: "other", value: person.player.id }),
      h("span", h("bdi", person.player.name), " ", h("small.quiet", `${person.rating} · ${tallyText(person)}`)),
    );

  async function look() {
    const asked = search.value;
    /** @type {{ items: Person[] }} */
    const { items } = await api.get("/v1/people", { organiser, search: asked.trim() || null, limit: CANDIDATES });
    const others = items.filter(({ player }) => appearances.every(({ id }) => id !== player.id));
    if (asked === search.value) fill(found, others.length ? others.map(candidate) : h("p.check", words.noMatch[0]));
  }

  /** @param {{ other?: string }} values */
  async function join({ other }) {
    if (!other) throw new Mistake(t.chooseSomebody);
    await api.post(`${path}/joinings`, { other });
    await redraw();
  }

  await look();
  formDialog(t.join, t.joinThem, join, h("p", t.joinHint(name)), field(words.search, search), found);
}

/** @param {Owner} owner @param {Appearance[]} appearances */
function openParting({ api, path, redraw }, appearances) {
  /** @param {Record<string, string>} ticked */
  async function part(ticked) {
    const chosen = Object.keys(ticked);
    if (!chosen.length || chosen.length === appearances.length) throw new Mistake(t.chooseSome);
    await api.post(`${path}/partings`, { appearances: chosen });
    await redraw();
  }
  const boxes = appearances.map((each) => checkbox(each.id, [h("bdi", each.name), " ", h("small.quiet", where(each))]));
  formDialog(t.part, t.partThem, part, h("p", t.partHint), h(".choices", boxes));
}

/** @param {Owner} owner @param {Decision} decision */
function decisionEntry({ api, path, redraw }, { id, type, names, appearances }) {
  const undo = () => api.delete(`${path}/decisions/${id}`).then(redraw);
  const title = h("span", t.decided[type], " ", names.join(" + "));
  return listEntry(title, appearances.map(where).join("; "), actionButton("button", t.undo, undo));
}

/** @param {Api} api @param {string} id @param {Person & { organiser: string }} record @param {() => Promise<void>} redraw */
export async function identityCard(api, id, record, redraw) {
  const owner = { api, path: `/v1/people/${id}`, redraw };
  /** @type {{ appearances: Appearance[], decisions: Decision[], namesakes: PersonRef[] }} */
  const { appearances, decisions, namesakes } = await api.get(`${owner.path}/identity`);
  const spellings = [...new Set(appearances.map(({ name }) => name).filter(Boolean))];
  const erase = () =>
    eraseWithMentions(
      (also) => api.get(`${owner.path}/mentions`, { also }),
      (texts) => api.post(`${owner.path}/erasures`, { texts }).then(redraw),
      t.erase,
      h("p", t.eraseHint),
    );
  const join = () => openJoining(owner, record.organiser, personName(record.player), appearances);
  const part = () => openParting(owner, appearances);
  const undoable = decisions.map((decision) => decisionEntry(owner, decision));
  const others = namesakes.map((person, index) => [index > 0 && ", ", personLink(person)]);
  return h(
    "section.card.stack.no-print",
    h("h2", t.identity),
    h("p", spellings.length ? t.writtenAs(spellings.join(" · ")) : t.isErased),
    namesakes.length > 0 && h("p", t.namesakes, " ", others),
    h("ul.list", undoable),
    h(
      ".row",
      record.player.name && actionButton("button", t.join, join),
      record.player.name && appearances.length > 1 && actionButton("button", t.part, part),
      actionButton("button.danger", t.erase, erase),
    ),
  );
}
