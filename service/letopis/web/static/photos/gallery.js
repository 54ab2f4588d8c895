// A game's photos. Each is fetched and then shown, because an `img` cannot send a token.

import { fill, h } from "../core/dom.js";
import { time } from "../core/language.js";
import { formDialog } from "../parts/forms.js";
import { seatTag } from "../parts/score.js";
import { errorText, notice } from "../parts/states.js";
import { casePath } from "../record/badges.js";
import { openCamera, photographers, turnName } from "./adding.js";
import t from "./strings.js";

/**
 * @typedef {import("./adding.js").Game & { saved?: { casePath: typeof casePath } }} Game
 * @typedef {{ id: number, time: string, seat: string | null, person: string, turn: number, dispute: number | null,
 *   width: number, height: number, picture: string, erased: boolean, inherited?: boolean }} Photo
 */

/** By path. A live page draws its photos anew at every change. @type {Map<string, Promise<string>>} */
const fetched = new Map();

/** @type {(game: Game, photo: Photo) => HTMLElement} */
function pictureOf({ api }, { picture, width, height }) {
  const image = h("img", { width, height, alt: t.photo });
  const link = h("a", { target: "_blank" }, image);
  const load = async () => URL.createObjectURL(await (await api.send("GET", picture)).blob());
  const address = fetched.get(picture) ?? load();
  fetched.set(picture, address);
  address.then(
    (url) => {
      link.href = image.src = url;
    },
    (error) => {
      fetched.delete(picture);
      link.replaceWith(notice("warn", errorText(error)));
    },
  );
  return link;
}

/** @type {(game: Game, photo: Photo) => boolean} */
function mayErase({ api, view }, { person, erased, inherited }) {
  const own = ["seat", "player"].includes(api.token?.role) ? view.own_seats : [api.token?.id];
  return !erased && !inherited && (api.organiser || own.includes(person));
}

/** @type {(game: Game, photo: Photo, onChange: () => unknown, ...notes: unknown[]) => HTMLElement} */
function figure(game, photo, onChange, ...notes) {
  const { api, rules, view } = game;
  const erase = () => api.delete(photo.picture).then(onChange);
  const onclick = () => formDialog(t.eraseTitle, t.erase, erase, h("p", t.eraseHint));
  return h(
    "figure.photo",
    photo.erased ? h("p.card.quiet", t.erased) : pictureOf(game, photo),
    h(
      "figcaption.row.small",
      photo.seat ? seatTag(rules, view, photo.seat) : h("strong", t.asJudge),
      h("span.quiet", `${turnName(rules, photo.turn)} · ${time(photo.time)}`),
      notes,
      mayErase(game, photo) && h("button.plain", { "data-key": `erase ${photo.id}`, onclick }, t.erase),
    ),
  );
}

/** @type {(game: Game, onclick: () => void) => HTMLElement | false} */
const addButton = (game, onclick) =>
  photographers(game).length > 0 && h(".row.no-print", h("button", { "data-key": "photo", onclick }, t.add));

/**
 * A dispute's photos, and the way to add one.
 * @param {Game} game
 * @param {{ id: number, status: string, photos: Photo[] }} dispute
 * @param {() => unknown} onChange
 */
export function disputePhotos(game, { id, status, photos }, onChange) {
  const isOpen = !["closed", "withdrawn"].includes(status);
  return [
    photos.map((photo) => figure(game, photo, onChange)),
    isOpen && addButton(game, () => openCamera(game, { dispute: id, onAdded: onChange })),
  ];
}

/**
 * A fork holds no copies, which an erasure would miss. It shows its source's photos to those who may read the source.
 * @param {Game} game
 * @returns {Promise<Photo[]>}
 */
async function inheritedBy({ api, view }) {
  const source = view.forked_from;
  if (!source || view.imported) return [];
  /** @type {Photo[]} */
  const photos = await api.all(`/v1/games/${source.stream}/photos`).catch(() => []);
  return photos.filter(({ id }) => id <= source.seq).map((photo) => ({ ...photo, inherited: true }));
}

/**
 * Every photo of a game. `refresh` reads them again, and `at` gives the one that an entry added.
 * @param {Game} game
 */
export function gallery(game) {
  const element = h("section.stack.tight.gallery");
  const inherited = inheritedBy(game);
  /** @type {Photo[]} */
  let own = [];

  /** @param {Photo} photo */
  function item(photo) {
    const pathOf = game.saved?.casePath ?? casePath;
    const dispute = photo.dispute && h("a", { href: pathOf(game.view.id, photo.dispute) }, t.inDispute);
    return figure(game, photo, refresh, photo.inherited ? h("span.quiet", t.inSource) : dispute);
  }

  async function refresh() {
    own = await game.api.all(`/v1/games/${game.view.id}/photos`);
    const shown = [...(await inherited), ...own].filter(({ erased }) => !erased);
    shown.sort((one, other) => one.turn - other.turn);
    fill(
      element,
      shown.length > 0 && [h("h2", t.photos), h(".photos", shown.map(item))],
      addButton(game, () => openCamera(game, { onAdded: refresh })),
    );
  }

  const at = (/** @type {number} */ seq) => own.filter(({ id }) => id === seq).map((it) => figure(game, it, refresh));
  return { element, refresh, at };
}
