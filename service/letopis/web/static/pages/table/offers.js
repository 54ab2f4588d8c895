// What the seats that this phone holds may do.

import { DUTIFUL, SELDOM, SHORTCUTS, WHILE_PLAYING, WHILE_SETTING_UP } from "./habits.js";
import { isInContact } from "./tabletop.js";

export const ENDINGS = ["concede", "forfeit", "call_time", "abandon", "enter_result"];
export const JUDGES = ["grant_undo", "adjust_score", "waive_clause", "waive_prompt"];
const ELSEWHERE = [...ENDINGS, "set_board", "undo", "consent", "confirm"];

/** `{seat, choices}` for each held seat to which the action is offered with these `values`. */
export function openings(game, type, values = {}) {
  const fits = ({ choices }) => Object.entries(values).every(([field, value]) => choices[field]?.includes(value));
  return offers(game).filter((offer) => offer.type === type && fits(offer));
}

function offers({ held, view }) {
  return held
    .flatMap((seat) => view.pending.actions[seat].map((offer) => ({ seat, choices: {}, ...offer })))
    .flatMap((offer) => (offer.type === "take_shard" && offer.choices.bearer ? withinReach(view, offer) : [offer]));
}

/** The offer of a shard, without the models and shards that the board shows to be apart. */
function withinReach(view, offer) {
  const mayTouch = (bearer, shard) => {
    const [model, marker] = [view.board[bearer], view.board[shard]];
    return !model?.at || !marker?.at || isInContact(view, model, marker);
  };
  const { bearer: bearers, shard: shards } = offer.choices;
  const bearer = bearers.filter((each) => shards.some((shard) => mayTouch(each, shard)));
  const shard = shards.filter((each) => bearer.some((model) => mayTouch(model, each)));
  return bearer.length ? [{ ...offer, choices: { bearer, shard } }] : [];
}

/** The only option, or the only one that is named by a duty which this type of action would meet. */
export function obviousChoice({ view }, type, options) {
  const duties = DUTIFUL.includes(type) ? view.pending.duties : [];
  const owed = options.filter((id) => duties.some(({ subjects = [] }) => subjects.includes(id)));
  return [options, owed].find((list) => list.length === 1)?.[0];
}

/** The types of play on offer to any held seat. */
export function offered(game) {
  const types = offers(game).map((offer) => offer.type);
  return [...new Set(types)].filter((type) => !ELSEWHERE.includes(type));
}

/** The actions and shortcuts that get a button. Without the referee's word on what is open, nearly all do. */
export function keyEvents(game) {
  const { view, rules, behind } = game;
  const open = [
    ...new Set([...offered(game), ...(behind ? rules.actions.filter((type) => !SELDOM.includes(type)) : [])]),
  ];
  const isOpen = (name) => {
    const shortcut = SHORTCUTS[name];
    if (!shortcut) return open.includes(name);
    return (
      shortcut.mission === view.mission && (behind || openings(game, shortcut.type, shortcut.values(view.play))[0])
    );
  };
  const usual = [...(view.turn ? [] : WHILE_SETTING_UP), ...WHILE_PLAYING].filter(isOpen);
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
