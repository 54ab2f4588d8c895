// What is due and from whom, with the buttons that do it. On a phone it stays under the thumb.

import { h } from "../../core/dom.js";
import { clauseLink } from "../../parts/rulings.js";
import { outcomeText, seatName, seatTag } from "../../parts/score.js";
import { calledOff } from "../../record/called-off.js";
import { actorTag } from "../../record/wording.js";
import { callJudge, openUndo } from "./appeals.js";
import { compose } from "./composer.js";
import { controlOf } from "./habits.js";
import { openMenu } from "./menu.js";
import { keyEvents, openings } from "./offers.js";
import { promptControl } from "./prompts.js";
import { sheetButtons } from "./sheet.js";
import t from "./strings.js";

const names = ({ rules, view }, seats) => seats.map((seat) => seatName(rules, view, seat)).join(", ");

export function due(game) {
  const { view, held } = game;
  if (view.outcome?.called_off) return calledOff(view);
  if (game.behind) return tiles(game);
  const main = view.outcome ? result(game) : view.pending.prompt ? question(game) : freePlay(game);
  return [view.undo_request && undoRequest(game), main, !held.length && h("p.quiet.small", t.onlyWatching)];
}

export function tools(game) {
  const tool = (label, open) => h("button.plain", { "data-key": label, onclick: () => open(game) }, label);
  if (game.view.outcome?.called_off) return null;
  const seated = game.held.length > 0;
  return [
    seated && game.view.status !== "confirmed" && tool(t.undo, openUndo),
    seated && tool(t.callJudge, callJudge),
    (seated || game.api.official) && tool(t.allActions, openMenu),
  ];
}

function question(game) {
  const { rules, view, held } = game;
  const { prompt, question: text } = view.pending;
  const own = held.includes(prompt.seat);
  return h(
    ".stack.tight",
    { "data-prompt": prompt.type },
    h("p.whose", own ? t.answers : t.waitingFor, " ", seatTag(rules, view, prompt.seat)),
    h("p.question", text, " ", clauseLink(rules, prompt.clause)),
    own && promptControl(game, prompt),
  );
}

function freePlay(game) {
  const { rules, view } = game;
  if (view.display.sheet) return tiles(game);
  const finished = view.display.finished;
  const duty = ({ text, clause }) => h("li", text, " ", clauseLink(rules, clause));
  const awaited = view.active ? [view.active] : game.cast.seats.filter((seat) => !finished.includes(seat));
  return h(
    ".stack.tight",
    h(
      "p.whose",
      awaited.length > 1 ? t.anyoneActs : [t.acts, " ", awaited.map((seat) => seatTag(rules, view, seat))],
      finished.length > 0 && ` · ${t.endedTurn(names(game, finished))}`,
    ),
    view.pending.duties.length > 0 && h("ul.duties", view.pending.duties.map(duty)),
    tiles(game),
  );
}

function tiles(game) {
  if (game.view.display.sheet) return sheetButtons(game);
  const tile = (name) =>
    h(
      controlOf(game.rules, name).prominent ? "button.tile.prominent" : "button.tile",
      { "data-key": name, onclick: () => compose(game, name) },
      game.cast.word(name),
    );
  return h(".tiles", keyEvents(game).map(tile));
}

function undoRequest(game) {
  const { rules, view, held, cast } = game;
  const { seat: asker, to, awaiting } = view.undo_request;
  const undone = game.entries.filter(
    ({ seq, body, taken_back }) => seq > to && body.type === "action_played" && !taken_back,
  );
  const reply = (selector, label, seat, granted) =>
    h(selector, { onclick: () => game.act({ type: "consent", seat, granted, to }) }, label);
  const deciding = awaiting.filter((seat) => held.includes(seat));
  return h(
    ".notice.warn.stack.tight",
    h("p", t.asksToUndo(seatName(rules, view, asker))),
    h(
      "ul.small",
      undone.map(({ body }) => h("li", actorTag(rules, view, body.action), " ", cast.describe(body.action))),
    ),
    !deciding.length && h("p.quiet.small", t.awaitsConsent(names(game, awaiting))),
    h(
      ".row",
      deciding.map((seat) => reply("button.primary", t.agrees(seatName(rules, view, seat)), seat, true)),
      deciding.length
        ? reply("button", t.refuseUndo, deciding[0], false)
        : held.includes(asker) && reply("button", t.withdraw, asker, false),
    ),
  );
}

function result(game) {
  const { rules, view } = game;
  const awaited = game.cast.seats.filter((seat) => view.pending.actions[seat].some(({ type }) => type === "confirm"));
  const confirm = ({ seat }) =>
    h(
      "button.primary.big",
      { "data-key": seat, onclick: () => game.act({ type: "confirm", seat }) },
      t.confirms(seatName(rules, view, seat)),
    );
  const standing = view.provisional
    ? t.provisional
    : awaited.length
      ? t.awaitsConfirmation(names(game, awaited))
      : t.confirmed;
  return h(
    ".stack.tight",
    h("h2", outcomeText(rules, view)),
    h("p.quiet", standing),
    h(
      ".choices.large",
      openings(game, "confirm").map(confirm),
      h("a.button.big", { href: `/games/${view.id}` }, t.replay),
    ),
  );
}
