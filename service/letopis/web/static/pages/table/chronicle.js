// What has been entered and ruled, and what has yet to be sent.

import { h } from "../../core/dom.js";
import { rulingList } from "../../parts/rulings.js";
import { seatTag } from "../../parts/score.js";
import { notice } from "../../parts/states.js";
import { actorOf, entryText } from "../../record/wording.js";
import { callJudge, describeLetter, isInForce, openUndo } from "./appeals.js";
import t from "./strings.js";

/** A requirement that was met is no news. */
const news = (entry) => entry.rulings.filter((ruling) => ruling.verdict !== "upheld");

function heading({ rules, view, cast }, entry) {
  const [{ body, taken_back }, actor] = [entry, actorOf(entry)];
  const what = body.action ? cast.describe(body.action) : entryText(rules, { body });
  return h("p.entry", actor && seatTag(rules, view, actor), " ", h(taken_back ? "s" : "span", what));
}

/** The last entry, and under it the one before if the last gave the referee nothing to say. */
export function latest(game) {
  const [last, before] = game.entries.slice(-2).reverse();
  const shown = news(last).length || !before || before.taken_back ? [last] : [last, before];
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
        seated && isInForce(entry) && h("button.plain.small", { onclick: () => openUndo(game, entry) }, t.undoFromHere),
      ),
      !entry.taken_back &&
        entry.rulings.length > 0 &&
        rulingList(game.rules, entry.rulings, (ruling) => seated && dispute(ruling)),
    );
  return [h("ul.list", [...game.entries].reverse().map(item)), h("a", { href: `/games/${game.view.id}` }, t.wholeGame)];
}

/** The state of the connection and of the outbox, when there is anything to say of them. */
export function queue(game) {
  const letters = game.outbox.letters.filter((letter) => !letter.answers);
  if (game.busy || (game.online && !letters.length)) return null;
  const held = game.online && letters[0].held;
  const line = (letter) =>
    h(
      "li.row.spread",
      h("span", seatTag(game.rules, game.view, letter.body.seat), " ", describeLetter(game, letter)),
      !letter.tried && h("button.plain", { "aria-label": t.takeBack, onclick: () => game.withdraw(letter) }, "✕"),
    );
  const state = !game.online ? "offline" : held ? "held" : game.view.pending.prompt && !game.behind ? "asking" : "slow";
  return notice(
    "warn.queue.stack.tight",
    h("p", h("strong", t.queue[state][0]), " ", t.queue[state][1]),
    letters.length > 0 && h("ol.small", { "aria-label": t.unsent }, letters.map(line)),
    held &&
      h(
        ".row",
        h("button.primary", { onclick: () => game.resume() }, t.sendTheRest),
        h("button", { onclick: () => game.withdraw(...letters) }, t.discardTheRest),
      ),
  );
}
