// What is due and from whom, with the buttons that do it. On a phone it stays under the thumb.

import { h } from "../../core/dom.js";
import { actionButton } from "../../parts/forms.js";
import { placeList } from "../../parts/places.js";
import { clauseLink } from "../../parts/rulings.js";
import { outcomeText, seatTag } from "../../parts/score.js";
import { calledOff } from "../../record/called-off.js";
import { saveButton } from "../../record/saving.js";
import { callJudge } from "./appeals.js";
import { dutyList } from "./duties.js";
import { press, take } from "./entering.js";
import { controlOf } from "./habits.js";
import { currentInstructions } from "./instructions.js";
import { openMenu } from "./menu.js";
import { keyEvents, openings } from "./offers.js";
import { ending } from "./onward.js";
import { question } from "./prompts.js";
import { proposalNotice } from "./proposals.js";
import { sheetButtons } from "./sheet.js";
import t from "./strings.js";
import { undoButton, undoRequest } from "./undo.js";
import { rowsOf, wayButtons, waysOf } from "./ways.js";

const MOST_INLINE = 4;

export function due(game) {
  const { view, held } = game;
  if (view.outcome?.called_off) return calledOff(view);
  const request = game.online && [view.undo_request && undoRequest(game), view.proposal && proposalNotice(game)];
  if (game.behind) return [request, tiles(game)];
  const main = view.outcome ? result(game) : view.pending.prompt ? question(game) : freePlay(game);
  return [request, main, !held.length && h("p.quiet.small", t.onlyWatching)];
}

export function tools(game) {
  const tool = (label, open) => h("button.plain", { "data-key": label, onclick: () => open(game) }, label);
  if (game.view.outcome?.called_off) return null;
  const seated = game.held.length > 0;
  return [
    seated && game.view.status !== "confirmed" && undoButton(game),
    seated && tool(t.callJudge, callJudge),
    (seated || game.api.official) && tool(t.allActions, openMenu),
  ];
}

function freePlay(game) {
  const { rules, view, cast } = game;
  if (view.display.sheet) return tiles(game);
  const finished = view.display.finished;
  const awaited = view.active ? [view.active] : cast.seats.filter((seat) => !finished.includes(seat));
  return [
    currentInstructions(game),
    h(
      "p.whose",
      awaited.length > 1 ? t.anyoneActs : [t.acts, " ", awaited.map((seat) => seatTag(rules, view, seat))],
      finished.length > 0 && ` · ${t.endedTurn(cast.names(finished))}`,
    ),
    tiles(game),
  ];
}

/** What ends a phase or a turn stays in sight, however much there is above it. */
function tiles(game) {
  const { rules, view, cast, behind } = game;
  if (view.display.sheet) return sheetButtons(game);
  const names = keyEvents(game);
  const endings = names.filter((name) => controlOf(rules, name).ends);
  const deeds = names
    .filter((name) => !endings.includes(name))
    .map((name) => ({ name, ways: !behind && waysOf(game, name) }));
  const isInline = ({ name, ways }) =>
    controlOf(rules, name).prominent && ways?.length > 1 && ways.length <= MOST_INLINE && rowsOf(ways).has("");
  const inline = deeds.filter((deed) => isInline(deed) && !deed.ways.some(({ after }) => after));
  const row = ({ name, ways }) => wayButtons(game, name, ways, (way) => take(game, name, way), cast.word(name));
  const tile = ({ name, ways }) =>
    h(
      "button.tile",
      { class: controlOf(rules, name).prominent && "prominent", "data-key": name, onclick: () => press(game, name) },
      cast.word(name),
      ways?.length === 1 && h("small", cast.details({ type: name, ...ways[0].values })),
    );
  return [
    !behind && dutyList(game),
    h(
      ".stack.tight.scrolling",
      inline.map(row),
      h(".tiles", deeds.filter((deed) => !inline.includes(deed)).map(tile)),
    ),
    h(
      ".tiles.endings",
      endings.map((name) => tile({ name })),
      skip(game),
    ),
  ];
}

/** Where seats take turns on one phone, this passes every turn in which nothing is due. */
function skip(game) {
  const { view, held } = game;
  const body = ending(game, "turn") ?? ending(game, "phase");
  const isUseful = body && held.length > 1 && view.active && !controlOf(game.rules, body.type).together;
  if (!isUseful || game.behind || view.pending.duties.length > 0) return null;
  const onclick = () => game.post({ path: "actions", body, onward: "due" });
  return h("button.tile", { "data-key": "skip", onclick }, t.skipToWhatIsDue);
}

function result(game) {
  const { rules, view, cast, entries } = game;
  const awaited = cast.seats.filter((seat) => view.pending.actions[seat].some(({ type }) => type === "confirm"));
  const own = openings(game, "confirm").map(({ seat }) => seat);
  const onclick = () => game.act(...own.map((seat) => ({ type: "confirm", seat })));
  const standing = view.provisional
    ? t.provisional
    : awaited.length
      ? t.awaitsConfirmation(cast.names(awaited))
      : t.confirmed;
  const report = async () => (await import("../../record/sharing.js")).openReport(game);
  const rulings = entries.flatMap((entry) => (entry.taken_back ? [] : entry.rulings));
  const why = rulings.findLast(({ code }) => ["game_won", "game_drawn"].includes(code));
  return [
    h(
      ".stack.tight.scrolling.result",
      { tabindex: 0 },
      h("h2", outcomeText(rules, view)),
      placeList(rules, view),
      h("p", why?.text, " ", clauseLink(rules, view.outcome.clause)),
    ),
    h("p.quiet.small", standing),
    h(
      ".choices.large",
      own.length > 0 &&
        h("button.primary.big", { "data-key": "confirm", onclick }, own.length > 1 ? t.allConfirm : t.confirm),
      h("a.button.big", { href: `/games/${view.id}` }, t.replay),
    ),
    h(".pair", saveButton("button", game.api, view.id), actionButton("button", t.report, report, { "data-key": "report" })),
  ];
}
