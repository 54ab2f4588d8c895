// A game's log as steps: `{seq, entry, seat, text, rulings, mark, takenBack}`.

import { actionText, actorOf, entryText } from "./wording.js";

const CORRECTIONS = ["verdict_given", "game_corrected", "play_undone"];

function markOf({ body }, rulings, events) {
  if (body.type === "action_refused") return "refusal";
  if (CORRECTIONS.includes(body.type)) return "correction";
  if (["dispute_opened", "verdict_appealed"].includes(body.type)) return "dispute";
  if (rulings.some((ruling) => ruling.verdict === "foul")) return "foul";
  return events.some((event) => event.type === "points_scored") ? "score" : null;
}

/** Every entry, as it was written. */
export function asPlayed(rules, entries, view) {
  return entries.map((entry) => ({
    seq: entry.seq,
    entry,
    seat: actorOf(entry),
    text: entryText(rules, entry, view),
    rulings: entry.rulings,
    mark: markOf(entry, entry.rulings, entry.body.events ?? []),
    takenBack: entry.taken_back,
  }));
}

function movesOf(entry) {
  const { body } = entry;
  if (body.type === "action_played") return [{ ...body, seq: entry.seq, rulings: entry.rulings }];
  const worded = new Map(entry.rulings.map((ruling) => [ruling.id, ruling]));
  return (body.actions ?? []).map((move) => ({
    ...move,
    rulings: (move.rulings ?? []).map(({ id }) => worded.get(id)),
  }));
}

/** The actions in force, by the entry at which each stands. An undo or a correction builds on the entry `base`. */
export function movesInForce(entries) {
  const lastAfter = [null];
  for (const entry of entries) {
    const base = lastAfter[(CORRECTIONS.includes(entry.body.type) && entry.body.base) || entry.seq - 1];
    lastAfter.push(movesOf(entry).reduce((earlier, move) => ({ move, earlier }), base));
  }
  const found = new Map();
  for (let link = lastAfter.at(-1); link; link = link.earlier) {
    found.set(link.move.seq, [link.move, ...(found.get(link.move.seq) ?? [])]);
  }
  return found;
}

/** Only the play that is in force, with the rulings that it has after every correction, and the judges' part. */
export function asRuled(rules, entries, view) {
  const inForce = movesInForce(entries);
  return asPlayed(rules, entries, view).flatMap((step) => {
    const moves = inForce.get(step.seq) ?? [];
    const rulings = moves.flatMap((move) => move.rulings);
    const { body } = step.entry;
    const own = step.rulings.slice(0, body.rulings?.length ?? 0);
    if (!body.action) return { ...step, takenBack: false, rulings: own.concat(rulings) };
    if (!moves.length) return [];
    const events = moves.flatMap((move) => move.events ?? []);
    const text = moves.map((move) => actionText(rules, move.action, view)).join("; ");
    return {
      ...step,
      seat: actorOf({ actor: moves[0].action.seat, body: moves[0] }),
      text,
      rulings,
      mark: markOf({ body: {} }, rulings, events),
      takenBack: false,
    };
  });
}
