// Erasing a person, and whichever of other people's texts name them.

import { fill, h } from "../core/dom.js";
import { actionButton, checkbox, field, formDialog } from "../parts/forms.js";
import t from "./strings.js";

/**
 * @typedef {{ digest: string, text: string, game: string | null, round: number | null, table: number | null }} Mention
 */

/**
 * @param {(also: string | null) => Promise<{ items: Mention[] }>} mentions
 * @param {(texts: string[]) => Promise<unknown>} send It gets the digests of the texts that were ticked.
 * @param {string} title
 * @param {...(HTMLElement | false)} about
 */
export async function eraseWithMentions(mentions, send, title, ...about) {
  /** @type {Map<string, Mention[]>} A title is in each game of its round, and is shown once. */
  const found = new Map();
  const [list, status] = [h("fieldset.stack.tight", h("legend", t.mentions)), h("p.quiet.small", { role: "status" })];
  const also = h("input", { maxlength: 200, autocomplete: "off" });

  async function search() {
    const { items } = await mentions(also.value.trim() || null);
    for (const mention of items) {
      const { text, game, round, table } = mention;
      const atTable = table !== null && ` · ${t.table(table)}`;
      const where = h("small.quiet", round ? [t.round(round), atTable] : !game && t.tournament);
      if (!found.has(text)) list.append(checkbox(`text ${found.size}`, [h("bdi", text), " ", where], true));
      found.set(text, [...(found.get(text) ?? []), mention]);
    }
    list.hidden = !found.size;
    fill(status, found.size ? t.mentionsHint : t.noMentions);
  }

  /** @param {Record<string, string>} values */
  function erase(values) {
    const chosen = [...found.values()].filter((_, index) => `text ${index}` in values);
    return send([...new Set(chosen.flat().map(({ digest }) => digest))]);
  }

  const find = actionButton("button", t.find, search);
  // Enter would otherwise submit the form, and an erasure cannot be undone.
  also.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    find.click();
  });
  await search();
  formDialog(title, title, erase, about, list, status, field(t.alsoKnownAs, also), h(".row", find));
}
