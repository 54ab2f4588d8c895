// The game that this file holds, in the shapes in which the replay page has it from the service.

import { language } from "../core/language.js";
import { withTerms } from "../core/missions.js";

/**
 * @typedef {{ at?: number, as?: string | null, ruling?: string, framing?: string | null }} Query
 * @typedef {{ digest: string, text: string, jpeg: string }} Carried
 */

const NO_PICTURE = '<svg xmlns="http://www.w3.org/2000/svg"/>';

const textOf = (/** @type {string} */ id) => document.getElementById(id)?.textContent ?? "";

const bytesOf = (/** @type {string} */ base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

/** Safari has this since 16.4. */
export const canUnpack = "DecompressionStream" in globalThis;

function unpacked() {
  const packed = new Blob([bytesOf(textOf("replay"))]).stream();
  return new Response(packed.pipeThrough(new DecompressionStream("deflate"))).json();
}

export async function readFile() {
  const { played, ruled, takenBack, pictures, photos, editions } = await unpacked();
  const { rules, view, disputes, frames, rulings } = editions[language];
  const exported = textOf("export").trimStart().replaceAll("&lt;", "<").replaceAll("&amp;", "&");
  const lines = exported.trimEnd().split("\n");
  const stored = lines.map((line) => JSON.parse(line));
  /** @type {{ texts: Carried[], photos?: Carried[] }} */
  const seal = stored.pop();
  const texts = Object.fromEntries(seal.texts.map(({ digest, text }) => [digest, text]));

  /** @param {{ id: string }} ruling */
  const worded = (ruling) => ({ ...ruling, title: rulings[ruling.id][0], text: rulings[ruling.id][1] });
  const entries = stored.map((entry) => {
    const made = [entry.body, ...(entry.body.actions ?? [])].flatMap((each) => each.rulings ?? []);
    return { ...entry, texts, rulings: made.map(worded), taken_back: takenBack.includes(entry.seq) };
  });

  /** @param {Query} query */
  const frameAt = ({ at = entries.length, as }) => (as ? ruled : played)[at - 1];

  /**
   * A very long game has pictures of only some frames. The nearest earlier one then stands in, and is marked so.
   * @param {Query} query
   */
  function picture(query) {
    const shots = pictures.shots[language];
    /** @param {number[]} places */
    const joined = (places) => places.map((place) => pictures.parts[place]).join("");
    const [frame, ruling] = [frameAt(query), query.ruling ?? ""];
    const wanted = [`${frame} ${ruling} ${query.framing}`, `${frame} ${ruling} auto`, `${frame}  auto`];
    const exact = wanted.find((key) => key in shots);
    if (exact) return joined(shots[exact]);
    const earlier = (query.as ? ruled : played).slice(0, query.at).map((/** @type {number} */ each) => `${each}  auto`);
    const near = earlier.findLast((/** @type {string} */ key) => key in shots);
    return near ? joined(shots[near]).replace("<svg ", '<svg data-earlier="" ') : NO_PICTURE;
  }

  /** @param {string} path */
  function jpegAt(path) {
    const { photo } = entries[Number(path.split("/").pop()) - 1].body;
    const jpeg = seal.photos?.find(({ digest }) => digest === photo)?.jpeg ?? "";
    return new Blob([bytesOf(jpeg)], { type: "image/jpeg" });
  }

  // All that the replay asks of the service, once it has the log: the view and the board at a step, and the photos.
  const api = {
    get: async (/** @type {string} */ _, /** @type {Query} */ query) => ({ ...view, ...frames[frameAt(query)] }),
    text: async (/** @type {string} */ _, /** @type {Query} */ query) => picture(query),
    all: async (/** @type {string} */ path) => (path.includes(view.id) ? photos : []),
    send: async (/** @type {string} */ _, /** @type {string} */ path) => new Response(jpegAt(path)),
  };
  const game = { api, rules: { ...withTerms(rules), page: "" }, path: "", view, entries, disputes };
  return { game, exported };
}
