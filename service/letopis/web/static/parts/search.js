// Searching what a page already holds.

/** Few people type ё. */
const plain = (/** @type {string} */ text) => text.toLowerCase().replaceAll("ё", "е");

/** Whether a text holds each word of a search. @param {string | null} text @param {string} search */
export function matches(text, search) {
  const within = plain(text ?? "");
  const words = plain(search).split(/\s+/);
  return words.every((word) => within.includes(word));
}
