// Erasing a person, and whichever of other people's texts name them.

import { fill, h } from "../../core/dom.js";
import { actionButton, checkbox, field, formDialog } from "../../parts/forms.js";
import words from "../../tournament/strings.js";
import t from "./strings.js";

/**
 * @import { Desk } from "../../tournament/pack/types.js"
 * @typedef {{ digest: string, text: string, round: number | null, table: number | null }} Mention
 */

/**
 * @param {Desk} desk
 * @param {string} person
 */
export async function openErasure({ api, path, changing }, person) {
  /** @type {Map<string, Mention[]>} A title is in each game of its round, and is shown once. */
  const found = new Map();
  const [list, status] = [h("fieldset.stack.tight", h("legend", t.mentions)), h("p.quiet.small", { role: "status" })];
  const also = h("input", { maxlength: 200, autocomplete: "off" });

  async function search() {
    /** @type {{ items: Mention[] }} */
    const { items } = await api.get(`${path}/mentions`, { person, also: also.value.trim() || null });
    for (const mention of items) {
      const { text, round, table } = mention;
      const where = h("small.quiet", round ? `${words.round(round)} · ${words.table(table)}` : words.tournament);
      if (!found.has(text)) list.append(checkbox(`text ${found.size}`, [h("bdi", text), " ", where], true));
      found.set(text, [...(found.get(text) ?? []), mention]);
    }
    list.hidden = !found.size;
    fill(status, found.size ? t.mentionsHint : t.noMentions);
  }

  /** @param {Record<string, string>} values */
  function erase(values) {
    const chosen = [...found.values()].filter((_, index) => `text ${index}` in values);
    const texts = [...new Set(chosen.flat().map(({ digest }) => digest))];
    return changing(api.post(`${path}/erasures`, { person, texts }));
  }

  const find = actionButton("button", t.find, search);
  // Enter would otherwise submit the form, and an erasure cannot be undone.
  also.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    find.click();
  });
  await search();
  formDialog(t.erase, t.erase, erase, h("p", t.eraseHint), list, status, field(t.alsoKnownAs, also), h(".row", find));
}
