// At the table: entering a game as it is played, for one seat or for all of them.

import { fill, h, setTitle } from "../../core/dom.js";
import { recall, remember } from "../../core/storage.js";
import { keepPage } from "../../offline/copy.js";
import { boardPicture } from "../../parts/board.js";
import { gameTitle, matchName, scoreboard, seatTag } from "../../parts/score.js";
import { failure } from "../../parts/states.js";
import { keptOf } from "../../record/receipts.js";
import { receiptWarning } from "../../record/saving.js";
import { tablePlace } from "../../tournament/day/place.js";
import { disputeNotices, explainAstray, explainPartial, explainRefusal, explainStale, showClause } from "./appeals.js";
import { history, latest, queue } from "./chronicle.js";
import { due, tools } from "./dock.js";
import { enableDragging } from "./dragging.js";
import { forces } from "./forces.js";
import { guardTaps } from "./guard.js";
import { earlierInstructions, tickedOff } from "./instructions.js";
import { keepSeen, openGame } from "./opening.js";
import { scoreSheet } from "./sheet.js";
import t from "./strings.js";
import { zoomButton } from "./tabletop.js";

export default async function (main, parameters) {
  const game = await openGame(parameters.game);
  const { api, view } = game;
  keepSeen(game);
  game.start();

  const board = game.rules.has_board ? boardPanel(game) : { refresh() {} };
  const past = h("details.history", { ontoggle: () => game.onChange() }, h("summary", t.history));
  const entries = () => `${game.view.seq} ${game.entries.at(-1).seq}`;
  const parts = {
    heading: part("header.stack.tight", entries, () => heading(game)),
    receipts: part(
      "div",
      () => keptOf(view.id).broken,
      () => receiptWarning(api, view.id),
    ),
    disputes: part(".stack.tight", entries, () => disputeNotices(game)),
    instructions: part(
      ".stack.tight",
      () => [entries(), tickedOff(game)],
      () => earlierInstructions(game),
    ),
    latest: part("section.stack.tight.latest", entries, () => latest(game), {
      "aria-label": t.referee,
      "aria-live": "polite",
    }),
    forces: part(
      ".stack",
      () => [game.view.revision, game.view.names, game.view.display.sheet && game.outbox.letters.length],
      () => (game.view.display.sheet ? scoreSheet(game) : forces(game)),
    ),
    history: part(
      ".stack",
      () => past.open && entries(),
      () => past.open && history(game),
    ),
    queue: part(
      "div",
      () => [game.busy, game.online, game.stoppage, game.outbox.letters, game.view.revision],
      () => queue(game),
      { role: "status" },
    ),
    // An opponent's refusal or dispute must not wipe dice that are half tapped in.
    due: part(
      ".stack.tight.due",
      () => dueState(game),
      () => due(game),
      { tabindex: -1 },
    ),
    tools: part(
      ".dock-tools",
      () => [game.view.status, entries(), game.outbox.letters],
      () => tools(game),
    ),
  };
  past.append(parts.history.element);
  const dock = h("section.dock", { "aria-label": t.due }, parts.queue.element, parts.due.element, parts.tools.element);
  const news = h(".stack.tight.news", parts.latest.element, parts.instructions.element);
  const story = h(".stack.story", parts.receipts.element, tablePlace(api, view), parts.heading.element, parts.disputes.element, news);
  // The keyboard reaches what is due before it reaches every model's card.
  fill(main, h(".at-the-table", story, dock, h(".stack.field-of-play", board.element, parts.forces.element, past)));

  const reconsider = guardTaps(
    () => [game.gesture, { ...game.moment, revision: game.view.outcome && game.view.revision, playing: null }],
    () => game.busy,
  );
  stayOnThePage(game);
  typeDice(dock);
  game.onRefusal = (letter, error) => explainRefusal(game, letter, error);
  game.onStale = (letter) => explainStale(game, letter);
  game.onPartial = (...parts) => explainPartial(game, ...parts);
  game.onAstray = (letter) => explainAstray(game, letter);
  let revealedFor = null;
  let warning = null;
  game.onChange = async () => {
    if (game.failure) return fill(main, failure(game.failure));
    if (game.sheet?.element.open) game.sheet.refresh();
    // A sheet goes on showing the game as it was when the sheet was opened.
    if (!document.querySelector("dialog[open]:not(.following)")) game.shown = game.moment;
    setTitle(matchName(game.rules, game.view));
    dock.setAttribute("aria-busy", game.busy);
    Object.assign(dock.dataset, { seq: game.view.seq, revision: game.view.revision });
    for (const each of Object.values(parts)) each.refresh();
    reconsider();
    const isNews = !game.busy && revealedFor !== game.gesture;
    if (isNews) revealedFor = game.gesture;
    const isWarned = warning !== parts.receipts.element.firstChild;
    warning = parts.receipts.element.firstChild;
    await board.refresh();
    if (isWarned) scrollTo(0, 0);
    else if (isNews && board.element?.open) reveal(board.element, dock);
    else if (isNews) reveal(parts.latest.element, dock, parts.heading.element);
  };
  addEventListener("close", () => game.onChange(), { capture: true });
  board.element?.addEventListener("toggle", () => game.onChange().then(() => warning || reveal(board.element, dock)));
  await game.onChange();
  keepPage();
}

/** Scrolls no further down than brings what the player needs to see out from under the dock, nor past `kept`. */
function reveal(element, dock, kept = element) {
  const [{ top }, { bottom }] = [kept.getBoundingClientRect(), element.getBoundingClientRect()];
  const isOverlaid = getComputedStyle(dock).position === "sticky";
  const hidden = bottom - dock.getBoundingClientRect().top;
  if (isOverlaid) scrollBy(0, Math.min(top, hidden));
}

/** A phone that left the page without a connection might not be able to come back to it. */
function stayOnThePage(game) {
  addEventListener("beforeunload", (event) => game.online || navigator.serviceWorker?.controller || event.preventDefault());
  addEventListener("click", (event) => {
    const link = event.target.closest("a.clause");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    showClause(game, link);
  });
}

/** A digit on the keyboard taps its die, and 0 is a ten. */
function typeDice(dock) {
  addEventListener("keydown", ({ key, target, repeat, ctrlKey, metaKey, altKey }) => {
    if (!/^\d$/.test(key) || repeat || ctrlKey || metaKey || altKey || target.closest("input, textarea")) return;
    (document.querySelector("dialog[open]") ?? dock).querySelector(`.die[data-key="${Number(key) || 10}"]`)?.click();
  });
}

/** An element that is drawn again only when what it depends on has changed. */
function part(selector, dependsOn, draw, properties = {}) {
  const element = h(selector, properties);
  let drawnFor;
  function refresh() {
    const state = JSON.stringify(dependsOn());
    if (state === drawnFor) return;
    drawnFor = state;
    const hadFocus = element.contains(document.activeElement);
    fill(element, draw());
    if (hadFocus && !element.contains(document.activeElement)) element.focus({ preventScroll: true });
  }
  return { element, refresh };
}

function dueState(game) {
  const { behind, online, view, outbox, showsPositions } = game;
  const queued = view.display.sheet && outbox.letters.length;
  const asked = [view.undo_request, view.proposal];
  const standing = [asked.some(Boolean) && online, asked, view.status, view.outcome && view.provisional];
  return [behind, queued, view.revision, view.names, view.pending, standing, tickedOff(game), showsPositions];
}

function heading({ rules, view, cast, held }) {
  const turn = view.turn > 0 && !view.display.sheet && t.turn(view.turn, view.options.turns, rules.terms.game_turn);
  return [
    h(
      ".row.spread",
      h("h1", h("bdi", gameTitle(rules, view))),
      h("p.quiet.small", [turn, rules.term(view.phase)].filter(Boolean).join(" · ")),
    ),
    scoreboard(rules, view),
    held.length > 0 && h("p.quiet.small.owner", held.length > 1 ? t.sharedPhone : [t.phoneOf, " ", seatTag(rules, view, held[0])]),
    (view.mode === "record" || view.fouls.length > 0) &&
      h(
        "p.quiet.small",
        view.mode === "record" && `${t.recordMode} `,
        view.fouls.length > 0 &&
          t.fouls(view.fouls.map(({ seat, clause }) => `${cast.name(seat)} ${clause}`).join(", ")),
      ),
  ];
}

const BOARD_RETRY_MS = 3000;

/** The board. Having it open is how a player says that positions are being kept. */
function boardPanel(game) {
  const { api, view } = game;
  const picture = boardPicture(api, view.id);
  const reading = h("span.quiet.small", game.held.length > 0 && t.dragHint);
  const hasPositions = Object.values(view.board).some((piece) => piece.at && !piece.marker);
  game.showsPositions = recall("positions", hasPositions || matchMedia("(min-width: 60rem)").matches);
  const onclick = () => remember("positions", (game.showsPositions = !element.open));
  const element = h(
    "details.positions",
    { open: game.showsPositions },
    h("summary", { onclick }, t.positions),
    h(".stack.tight", picture.element, h(".row.spread", reading, zoomButton(picture.element))),
  );
  enableDragging(game, picture.element, reading);

  let drawnFor = null;
  async function refresh() {
    const drawing = JSON.stringify([game.view.revision, game.view.names]);
    if (drawnFor === drawing || (game.picture && !(game.online && element.open))) return;
    // A page that opened with no connection shows the picture that the browser last fetched.
    const revision = game.online ? game.view.revision : null;
    drawnFor = game.online ? drawing : null;
    try {
      const svg = await picture.show({ framing: "table" }, game.online ? "default" : "force-cache");
      if (svg) [game.picture, element.dataset.revision] = [svg, revision];
    } catch (error) {
      if (!error.transient) throw error;
      drawnFor = null;
      if (game.online) setTimeout(game.onChange, BOARD_RETRY_MS);
    }
  }
  return { element, refresh };
}
