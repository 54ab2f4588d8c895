// What has been entered and ruled, and what has yet to be sent.

import { h } from "../../core/dom.js";
import { rulingList } from "../../parts/rulings.js";
import { seatTag } from "../../parts/score.js";
import { notice } from "../../parts/states.js";
import { actorOf, entryText, remedyText, turnText } from "../../record/wording.js";
import { callJudge, describeLetter, isInForce } from "./appeals.js";
import { putRightButton } from "./proposals.js";
import t from "./strings.js";
import { undoFrom } from "./undo.js";

/** A requirement that was met is no news, and an instruction has a place of its own. */
const news = (entry) => entry.rulings.filter(({ verdict }) => !["upheld", "instructed"].includes(verdict));

/** Play that a correction decided again stands, though its own entry is taken back. */
function isStruckOut({ entries }, { seq, taken_back }) {
  const isIt = (each) => each.seq === seq && !each.part;
  const isKept = entries.some((later) => !later.taken_back && later.body.actions?.some(isIt));
  return taken_back && (!isKept || entries.some(({ body }) => body.base && body.remedies?.some(isIt)));
}

function heading(game, entry) {
  const { rules, view, cast } = game;
  const [{ body }, actor] = [entry, actorOf(entry)];
  const label = entry.texts[body.action?.label];
  const what = label ? h("bdi", label) : body.action ? cast.describe(body.action) : entryText(rules, { body }, view);
  const refusal = body.type === "action_refused" && [" ", h("span.badge.bad", t.refused)];
  return h("p.entry", actor && seatTag(rules, view, actor), " ", h(isStruckOut(game, entry) ? "s" : "span", what), refusal);
}

/** What the last gesture entered, newest first, and the entry before if that gave the referee nothing to say. */
export function latest(game) {
  const [last, ...earlier] = [...game.entries].reverse();
  const remedy = (each) => h("p.small", remedyText(game.rules, game.view, each));
  // A correction's rulings are those of all the later play.
  if (last.body.remedies?.length) return [heading(game, last), last.body.remedies.map(remedy)];
  const gesture = game.outbox.enteredWith(last.seq);
  const isEcho = (entry) => entry.body.action.type === last.body.action?.type && gesture.includes(entry.seq);
  const belongs = (entry, index) =>
    gesture.includes(entry.seq) ? news(entry).length > 0 && !isEcho(entry) : !index && !news(last).length;
  const shown = [last, ...earlier.filter((entry, index) => isInForce(entry) && belongs(entry, index))];
  return shown.map((entry) => [heading(game, entry), news(entry).length > 0 && rulingList(game.rules, news(entry))]);
}

export function history(game) {
  const seated = game.held.length > 0;
  const dispute = (ruling) =>
    h("button.plain", { "data-key": ruling.id, onclick: () => callJudge(game, ruling) }, t.dispute);
  const item = (entry) =>
    h(
      "li.stack.tight",
      h(
        ".row.spread",
        heading(game, entry),
        seated && isInForce(entry) && h("button.plain.small", { onclick: () => undoFrom(game, entry) }, t.undoFromHere),
      ),
      !entry.taken_back &&
        entry.rulings.length > 0 &&
        rulingList(game.rules, entry.rulings, (ruling) => seated && dispute(ruling)),
    );
  const further = h(".row", putRightButton(game), h("a", { href: `/games/${game.view.id}` }, t.wholeGame));
  return [h("ul.list", [...game.entries].reverse().map(item)), further];
}

/** "Turn 3, Anna, movement". */
function when({ rules, cast }, { turn, active, phase, over }) {
  if (over) return t.gameOver;
  return [turn > 0 && turnText(rules, turn), active && cast.name(active), rules.term(phase)].filter(Boolean).join(", ");
}

/** The state of the connection and of the outbox, when there is anything to say of them. */
export function queue(game) {
  const letters = game.outbox.letters.filter((letter) => !letter.answers);
  if (game.busy || (game.online && !letters.length)) return null;
  const line = (letter) =>
    h(
      "li.row.spread",
      h("span", seatTag(game.rules, game.view, letter.body.seat), " ", describeLetter(game, letter)),
      !letter.tried && h("button.plain", { "aria-label": t.takeBack, onclick: () => game.withdraw(letter) }, "✕"),
    );
  const state = game.online ? (game.stoppage ?? "slow") : "offline";
  const [title, advice] = t.queue[state];
  return notice(
    "warn.queue.stack.tight",
    h("p", h("strong", title), " ", state === "stale" ? advice(when(game, letters[0].seen), when(game, game.moment)) : advice),
    letters.length > 0 && h("ol.small", { "aria-label": t.unsent }, letters.map(line)),
    ["refusal", "stale", "early"].includes(state) &&
      h(
        ".pair",
        h("button", { "data-key": "resume", onclick: () => game.resume() }, t.sendTheRest),
        h("button", { "data-key": "discard", onclick: () => game.withdraw(...letters) }, t.discardTheRest),
      ),
  );
}
