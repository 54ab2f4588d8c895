// What the seats that this phone holds may do.

import { SHORTCUTS, WHILE_PLAYING, WHILE_SETTING_UP } from "./habits.js";

export const ENDINGS = ["concede", "forfeit", "call_time", "abandon", "enter_result"];
export const JUDGES = ["grant_undo", "adjust_score", "waive_clause", "waive_prompt"];
const ELSEWHERE = [...ENDINGS, "set_board", "undo", "consent", "confirm"];

/** `{seat, choices}` for each held seat to which the action is offered with these `values`. */
export function openings(game, type, values = {}) {
  const fits = ({ choices }) => Object.entries(values).every(([field, value]) => choices[field]?.includes(value));
  return game.held
    .flatMap((seat) => game.view.pending.actions[seat].map((offer) => ({ seat, choices: {}, ...offer })))
    .filter((offer) => offer.type === type && fits(offer));
}

/** The only option, or the only one that a duty names. */
export function obviousChoice({ view }, options) {
  const owed = options.filter((id) => view.pending.duties.some(({ subjects = [] }) => subjects.includes(id)));
  return [options, owed].find((list) => list.length === 1)?.[0];
}

/** The types of play on offer to any held seat. */
export function offered(game) {
  const types = game.held.flatMap((seat) => game.view.pending.actions[seat].map((offer) => offer.type));
  return [...new Set(types)].filter((type) => !ELSEWHERE.includes(type));
}

/** The actions and shortcuts that get a button. Without the referee's word on what is open, all of them do. */
export function keyEvents(game) {
  const { view, rules, behind } = game;
  const open = behind ? rules.actions : offered(game);
  const isOpen = (name) => {
    const shortcut = SHORTCUTS[name];
    if (!shortcut) return open.includes(name);
    return (
      shortcut.mission === view.mission && (behind || openings(game, shortcut.type, shortcut.values(view.play))[0])
    );
  };
  const usual = [...(view.turn ? [] : WHILE_SETTING_UP), ...WHILE_PLAYING].filter(isOpen);
  return usual.length ? usual : open;
}

/** The endings that this token may enter. */
export function endings({ api, held, view }) {
  if (view.outcome || view.imported) return [];
  const keepsTheRecord = api.official || api.token?.role === "scorekeeper";
  return ENDINGS.filter((type) => (type === "concede" ? held.length > 0 : keepsTheRecord));
}
