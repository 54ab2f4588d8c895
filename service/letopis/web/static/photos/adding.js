// Adding a photo from the phone's camera or gallery.

import { Mistake } from "../core/api.js";
import { fill, h, sentence } from "../core/dom.js";
import { field, formDialog, select } from "../parts/forms.js";
import { seatName } from "../parts/score.js";
import { toast } from "../parts/states.js";
import { turnText } from "../record/wording.js";
import t from "./strings.js";

/**
 * @typedef {{ id: string, turn: number, public: boolean, imported: unknown, own_seats: string[],
 *   seats: { seat: string, player_id: string | null }[], forked_from: { stream: string, seq: number } | null }} View
 * @typedef {{ api: import("../core/api.js").Api, rules: object, view: View }} Game
 */

/** The service keeps no more than this, and a hall's network is slow. */
const LONGEST_SIDE = 1600;
const SENT_WHOLE_BYTES = 1_000_000;

/**
 * What the browser cannot read goes as it is, and the service says why it will not do.
 * @param {File} file
 * @returns {Promise<{ body: Blob, preview?: HTMLCanvasElement }>}
 */
async function prepared(file) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
  } catch {
    return { body: file };
  } finally {
    URL.revokeObjectURL(image.src);
  }
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const preview = h("canvas.photo-preview", { width, height, role: "img", "aria-label": t.chosen });
  const pen = Object.assign(preview.getContext("2d"), { fillStyle: "white", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0, width, height);
  const smaller =
    file.size > SENT_WHOLE_BYTES && (await new Promise((done) => preview.toBlob(done, "image/jpeg", 0.9)));
  return { body: smaller || file, preview };
}

/**
 * The seats for which the reader may add one, and "" for a judge who does not play in this game.
 * @param {Game} game
 */
export function photographers({ api, view }) {
  const playsHere = view.seats.some(({ player_id }) => player_id && player_id === api.token?.player);
  return view.imported ? [] : [...(api.official && !playsHere ? [""] : []), ...view.own_seats];
}

/** @type {(rules: object, turn: number) => string} */
export const turnName = (rules, turn) => (turn ? sentence(turnText(rules, turn)) : t.setUp);

/**
 * @param {Game} game
 * @param {{ dispute?: number, turn?: number, onAdded?: () => unknown }} to A dispute, or else a turn.
 */
export function openCamera(game, { dispute, turn = game.view.turn, onAdded = () => toast(t.added) } = {}) {
  const { api, rules, view } = game;
  /** @type {ReturnType<typeof prepared> | undefined} */
  let chosen;
  const shown = h("div");
  async function onchange() {
    const [file] = input.files;
    if (!file) return;
    const mine = prepared(file);
    chosen = mine;
    const { preview } = await mine;
    if (mine === chosen) fill(shown, preview ?? h("p", file.name));
  }
  const input = h("input", { type: "file", accept: "image/*", hidden: true, onchange });

  /**
   * With `capture` a phone offers only its camera, and without it some offer only the gallery.
   * @type {(label: string, capture: boolean) => HTMLElement}
   */
  function source(label, capture) {
    const onclick = () => {
      if (capture) input.setAttribute("capture", "environment");
      else input.removeAttribute("capture");
      input.click();
    };
    return h("button", { type: "button", onclick }, label);
  }

  const people = photographers(game).map((seat) => [seat, seat ? seatName(rules, view, seat) : t.asJudge]);
  const turns = Array.from({ length: view.turn + 1 }, (_, each) => [each, turnName(rules, each)]);

  /** @param {{ seat?: string, turn?: string }} values */
  async function submit({ seat = people[0][0], turn }) {
    if (!chosen) throw new Mistake(t.noneChosen);
    const path = `/v1/games/${view.id}${dispute ? `/disputes/${dispute}` : ""}/photos`;
    await api.post(path, (await chosen).body, { query: { seat: seat || null, turn } });
    onAdded();
  }

  formDialog(
    t.add,
    t.send,
    submit,
    h(".row", input, matchMedia("(pointer: coarse)").matches && source(t.take, true), source(t.choose, false)),
    shown,
    people.length > 1 && field(t.whose, select("seat", people)),
    !dispute && view.turn > 0 && field(t.when, select("turn", turns, turn)),
    h("p.quiet.small", view.public ? t.seenByAll : t.seenByReaders, " ", t.stripped),
  );
}
