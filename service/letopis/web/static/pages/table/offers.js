// What the seats that this phone holds may do.

import { buttonsOf, controlOf } from "./habits.js";
import { calledFor } from "./plausible.js";
import { isInContact } from "./tabletop.js";

export const ENDINGS = ["concede", "forfeit", "call_time", "abandon", "enter_result"];
export const JUDGES = ["grant_undo", "adjust_score", "waive_clause", "waive_prompt"];
const ELSEWHERE = [...ENDINGS, "set_board", "undo", "consent", "confirm"];

/** `{seat, choices}` for each held seat to which the action is offered with these `values`. */
export function openings(game, type, values = {}) {
  const fits = ({ choices }) => Object.entries(values).every(([field, value]) => choices[field]?.includes(value));
  return offers(game).filter((offer) => offer.type === type && fits(offer));
}

function offers({ held, rules, view }) {
  return held
    .flatMap((seat) => view.pending.actions[seat].map((offer) => ({ seat, choices: {}, ...offer })))
    .flatMap((offer) => withinReach(view, offer, controlOf(rules, offer.type).touch));
}

/** The offer, without the choices for two fields that must touch which the board shows to be apart. */
function withinReach(view, offer, [first, second] = []) {
  const { [first]: ones, [second]: others } = offer.choices;
  if (!ones || !others) return [offer];
  const mayTouch = (...ids) => {
    const [one, other] = ids.map((id) => view.board[id]);
    return !one?.at || !other?.at || isInContact(view, one, other);
  };
  const near = ones.filter((one) => others.some((other) => mayTouch(one, other)));
  const reached = others.filter((other) => near.some((one) => mayTouch(one, other)));
  return near.length ? [{ ...offer, choices: { ...offer.choices, [first]: near, [second]: reached } }] : [];
}

/** The only option, or the only one that a duty calls for. */
export const obviousChoice = (game, type, field, options) =>
  [options, options.filter((id) => calledFor(game, type, field).includes(id))].find((list) => list.length === 1)?.[0];

/** The types of play on offer to any held seat. */
export function offered(game) {
  const types = offers(game).map((offer) => offer.type);
  return [...new Set(types)].filter((type) => !ELSEWHERE.includes(type));
}

/** The actions and shortcuts that get a button. Without the referee's word on what is open, nearly all do. */
export function keyEvents(game) {
  const { view, rules, behind } = game;
  // With nothing to play, the result is all that there is to enter.
  if (!rules.actions.length) return endings(game).filter((type) => type === "enter_result");
  const open = [
    ...new Set([...offered(game), ...(behind ? rules.actions.filter((type) => !controlOf(rules, type).seldom) : [])]),
  ];
  const isOpen = (name) => {
    const { shortcut } = controlOf(rules, name);
    if (!shortcut) return open.includes(name);
    const values = view.display.shortcuts[name];
    return behind || (values && openings(game, shortcut.type, values)[0]);
  };
  const usual = [...(view.turn ? [] : buttonsOf(rules, "setup")), ...buttonsOf(rules, "play")].filter(isOpen);
  // One roll is seldom the last.
  if (behind && ["dice", "scatter"].includes(view.pending.prompt?.type)) usual.unshift("roll");
  return usual.length ? usual : open;
}

/** The endings that this token may enter. */
export function endings({ api, held, view }) {
  if (view.outcome || view.imported) return [];
  const keepsTheRecord = api.official || api.token?.role === "scorekeeper";
  return ENDINGS.filter((type) => (type === "concede" ? held.length > 0 : keepsTheRecord));
}
