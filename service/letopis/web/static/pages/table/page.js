// At the table: entering a game as it is played, for one seat or for all of them.

import { fill, h, setTitle } from "../../core/dom.js";
import { rulesOfGame } from "../../core/missions.js";
import { schemasOf } from "../../core/schemas.js";
import { connectToGame } from "../../core/session.js";
import { recall, remember } from "../../core/storage.js";
import { boardPicture } from "../../parts/board.js";
import { gameTitle, matchName, scoreboard } from "../../parts/score.js";
import { failure } from "../../parts/states.js";
import { tablePlace } from "../../tournament/day/place.js";
import { disputeNotices, explainRefusal, showClause } from "./appeals.js";
import { history, latest, queue } from "./chronicle.js";
import { due, tools } from "./dock.js";
import { enableDragging } from "./dragging.js";
import { forces } from "./forces.js";
import { Game } from "./game.js";
import { scoreSheet } from "./sheet.js";
import t from "./strings.js";
import { zoomButton } from "./tabletop.js";

export default async function (main, parameters) {
  const [{ api, view }, schemas] = await Promise.all([
    connectToGame(parameters.game, "player"),
    schemasOf("Action", "type"),
  ]);
  const game = new Game(api, await rulesOfGame(api, view.id), schemas, view);
  await game.start();
  setTitle(matchName(game.rules, view));

  const board = game.rules.has_board ? boardPanel(game) : { refresh() {} };
  const past = h("details.history", { ontoggle: () => game.onChange() }, h("summary", t.history));
  const entries = () => `${game.view.seq} ${game.entries.at(-1).seq}`;
  const parts = {
    heading: part("header.stack.tight", entries, () => heading(game)),
    disputes: part(".stack.tight", entries, () => disputeNotices(game)),
    latest: part("section.stack.tight.latest", entries, () => latest(game), {
      "aria-label": t.referee,
      "aria-live": "polite",
    }),
    forces: part(
      ".stack",
      () => [game.view.revision, game.view.display.sheet && game.outbox.letters.length],
      () => (game.view.display.sheet ? scoreSheet(game) : forces(game)),
    ),
    history: part(
      ".stack",
      () => past.open && entries(),
      () => past.open && history(game),
    ),
    queue: part(
      "div",
      () => [game.busy, game.online, game.behind, game.outbox.letters],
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
      () => game.view.status,
      () => tools(game),
    ),
  };
  past.append(parts.history.element);
  const dock = h("section.dock", { "aria-label": t.due }, parts.queue.element, parts.due.element, parts.tools.element);
  const place = tablePlace(api, view);
  const story = h(".stack.story", place, parts.heading.element, parts.disputes.element, parts.latest.element);
  // The keyboard reaches what is due before it reaches every model's card.
  fill(main, h(".at-the-table", story, dock, h(".stack.field-of-play", board.element, parts.forces.element, past)));

  guard(game, dock);
  typeDice(dock);
  game.onRefusal = (letter, error) => explainRefusal(game, letter, error);
  game.onChange = () => {
    if (game.failure) return fill(main, failure(game.failure));
    if (game.busy && parts.latest.element.getBoundingClientRect().bottom < 0) scrollTo(0, 0);
    dock.setAttribute("aria-busy", game.busy);
    Object.assign(dock.dataset, { seq: game.view.seq, revision: game.view.revision });
    for (const each of Object.values(parts)) each.refresh();
    return board.refresh();
  };
  await game.onChange();
}

/** Keeps a second tap from sending an answer twice, and the player from leaving the page by mistake. */
function guard(game, dock) {
  function ignoreWhileBusy(event) {
    if (!game.busy) return;
    event.preventDefault();
    event.stopPropagation();
  }
  dock.addEventListener("click", ignoreWhileBusy, { capture: true });
  addEventListener("beforeunload", (event) => game.online || event.preventDefault());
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
    if (!/^\d$/.test(key) || repeat || ctrlKey || metaKey || altKey || target.closest("input, dialog")) return;
    dock.querySelector(`.die[data-key="${Number(key) || 10}"]`)?.click();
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

function dueState({ behind, view, outbox }) {
  const queued = view.display.sheet && outbox.letters.length;
  return [behind, queued, view.revision, view.pending, view.undo_request, view.status, view.outcome && view.provisional];
}

function heading({ rules, view, cast }) {
  const turn = view.turn > 0 && !view.display.sheet && t.turn(view.turn, view.options.turns);
  return [
    h(
      ".row.spread",
      h("h1", h("bdi", gameTitle(rules, view))),
      h("p.quiet.small", [turn, rules.term(view.phase)].filter(Boolean).join(" · ")),
    ),
    scoreboard(rules, view),
    (view.mode === "record" || view.fouls.length > 0) &&
      h(
        "p.quiet.small",
        view.mode === "record" && `${t.recordMode} `,
        view.fouls.length > 0 &&
          t.fouls(view.fouls.map(({ seat, clause }) => `${cast.name(seat)} ${clause}`).join(", ")),
      ),
  ];
}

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
    if (drawnFor === game.view.revision || !game.online) return;
    const revision = (drawnFor = game.view.revision);
    try {
      const svg = await picture.show({ framing: "table" });
      if (svg) [game.picture, element.dataset.revision] = [svg, revision];
    } catch (error) {
      if (!error.transient) throw error;
      drawnFor = null;
    }
  }
  return { element, refresh };
}
