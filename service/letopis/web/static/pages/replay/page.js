import { address } from "../../core/api.js";
import { fill, h, setTitle } from "../../core/dom.js";
import { coalesced, follow } from "../../core/live.js";
import { rulesOfGame } from "../../core/missions.js";
import { connect, connectToGame } from "../../core/session.js";
import { boardPicture } from "../../parts/board.js";
import { actionButton, segmented } from "../../parts/forms.js";
import { gameTitle, matchName, scoreboard } from "../../parts/score.js";
import { connectionBadge } from "../../parts/states.js";
import { gallery } from "../../photos/gallery.js";
import { casePath, disputeBadge, gameBadge } from "../../record/badges.js";
import { calledOff } from "../../record/called-off.js";
import { saveButton } from "../../record/saving.js";
import { openReport } from "../../record/sharing.js";
import { asPlayed, asRuled } from "../../record/steps.js";
import { chronicle } from "./chronicle.js";
import { openAudit, openSharing } from "./dialogs.js";
import { openUnderNewest } from "./newest.js";
import { moment } from "./moment.js";
import t from "./strings.js";
import { timeline } from "./timeline.js";

// Safari throws if the address is replaced as often as a scrubbed timeline moves.
const SETTLE_MS = 300;

export default async function (main, { game: id }) {
  const path = `/v1/games/${id}`;
  const { api, view } = await connectToGame(id, "player");
  const [rules, entries, disputes] = await Promise.all([
    rulesOfGame(api, view.id),
    api.all(`${path}/log`),
    api.all(`${path}/disputes`),
  ]);
  await showReplay(main, { api, rules, path, view, entries, disputes });
}

/** A game in a file has `saved`: its own `heading`, `casePath` and way to `keepPlace`, and no service to follow. */
export async function showReplay(main, game) {
  const { api, rules, path, view, entries, saved } = game;
  const { id } = view;

  // What the address says. Without `at`, the page stays on the latest entry as new ones come.
  const asked = new URLSearchParams(location.search);
  const place = {
    ruling: asked.get("ruling"),
    at: parseInt(asked.get("at") ?? asked.get("ruling")) || null,
    as: asked.get("as") === "ruled" ? "ruled" : null,
    framing: asked.get("framing") === "close" ? "close" : null,
  };
  let steps = [];
  let addressing;

  const board = boardPicture(api, id);
  const [title, connection] = [h("h1"), connectionBadge()];
  const photos = gallery(game);
  game.photoAt = photos.at;
  const [status, score, holdings, now, cases] = [
    h("span"),
    h(".score"),
    h("ul.holdings"),
    h(".now", { "aria-live": "polite" }),
    h("section.cases"),
  ];
  const currentIndex = () =>
    Math.max(
      0,
      steps.findLastIndex((step) => step.seq <= (place.at ?? Infinity)),
    );
  const goTo = (index) => move({ at: index < steps.length - 1 ? steps[Math.max(0, index)].seq : null, ruling: null });
  const line = timeline(goTo);
  const log = chronicle(game, goTo);
  // Steps differ in height, and the chronicle must not slide from under a pointer that is going through it.
  log.element.addEventListener("pointerenter", () => (now.style.height = `${now.offsetHeight}px`));
  log.element.addEventListener("pointerleave", () => now.style.removeProperty("height"));

  // So do summaries of a game without positions, and the buttons beneath them must stay under the finger.
  const keepHeight = () => (board.element.style.minHeight = `${board.element.offsetHeight}px`);
  addEventListener("resize", () => board.element.style.removeProperty("min-height"));

  function shot() {
    const step = steps[currentIndex()];
    const chosen = step.rulings.find((ruling) => ruling.id === place.ruling);
    const broken = step.rulings.find((ruling) => ["violated", "foul"].includes(ruling.verdict));
    return { ...place, at: step.seq, ruling: (chosen ?? broken)?.id };
  }

  const draw = coalesced(async () => {
    const [step, query] = [steps[currentIndex()], shot()];
    keepHeight();
    const [then] = await Promise.all([api.get(path, { at: query.at, as: query.as }), board.show(query)]);
    const show = (ruling) => move({ at: step.seq, ruling: ruling === place.ruling ? null : ruling });
    fill(score, scoreboard(rules, then));
    // A picture that lacks positions says who holds what by itself.
    fill(holdings, !(rules.has_board && board.element.querySelector(".remark")) && then.remarks.map(remarkRow));
    fill(now, moment(game, step, then, query.ruling, show));
    clearTimeout(addressing);
    const keepPlace = saved?.keepPlace ?? ((link) => history.replaceState(null, "", link));
    addressing = setTimeout(() => keepPlace(address(location.pathname, place)), SETTLE_MS);
  });

  function move(change) {
    Object.assign(place, change);
    line.set(steps, currentIndex());
    log.set(steps, currentIndex());
    return draw();
  }

  function retell(change = {}) {
    steps = ({ ...place, ...change }.as ? asRuled : asPlayed)(rules, game.entries, game.view);
    fill(status, gameBadge(game.view));
    fill(title, matchName(rules, game.view));
    setTitle(matchName(rules, game.view));
    connection.element.classList.toggle("over", game.view.status !== "playing");
    fill(cases, game.disputes.length > 0 && [h("h2", t.disputes), h("ul.list", game.disputes.map((each) => disputeRow(each, saved)))]);
    return move(change);
  }

  async function catchUp() {
    const added = await api.all(`${path}/log`, { after: game.entries.length });
    // These two change how earlier entries read.
    const rewritten = added.some(({ body }) => body.base || body.type === "texts_erased");
    game.entries = rewritten ? await api.all(`${path}/log`) : game.entries.concat(added);
    [game.view, game.disputes] = await Promise.all([api.get(path), api.all(`${path}/disputes`)]);
    if (rewritten || added.some(({ body }) => body.photo)) await photos.refresh();
    await retell();
  }

  const histories = [
    [null, t.played],
    ["ruled", t.ruled],
  ];
  const framings = [
    [null, t.whole],
    ["close", t.close],
  ];
  const share = () => openSharing(game, shot());
  await photos.refresh();
  await retell();
  fill(
    main,
    saved ? saved.heading(status) : heading(game, [title, status, connection.element], share),
    view.outcome?.called_off && !saved && h(".notice.warn", calledOff(view)),
    h(
      ".replay",
      h(
        ".stage.stack",
        rules.has_board && board.element,
        line.element,
        h(
          ".row.spread",
          segmented(t.history, histories, place.as, (as) => retell({ as })),
          rules.has_board && !saved && segmented(t.framing, framings, place.framing, (framing) => move({ framing })),
        ),
        holdings,
      ),
      h(".margin.stack", score, now, cases, photos.element, log.element),
    ),
  );
  log.set(steps, currentIndex());
  if (!saved) follow(api, `${path}/stream`, { after: view.seq, onChange: catchUp, onState: connection.set });
}

const remarkRow = ({ seat, text }) => h("li.seat", { "data-seat": seat ?? "" }, text);

function disputeRow(dispute, saved) {
  const link = h("a", { href: (saved?.casePath ?? casePath)(dispute.game, dispute.id) }, `${dispute.clause} · ${dispute.title}`);
  return h("li.row.spread", link, disputeBadge(dispute));
}

function heading(game, headline, share) {
  const { api, rules, view, path } = game;
  const open = !view.imported;
  const judging = api.official || connect({ tournament: view.tournament }).official;
  const playing = view.own_seats.length > 0 && view.status !== "confirmed" && !view.outcome?.called_off;
  return h(
    ".page-head",
    h(
      "div",
      h(
        "p.eyebrow",
        view.tournament && [h("a", { href: `/tournaments/${view.tournament}` }, t.toTournament), " · "],
        h("a", { href: rules.page }, gameTitle(rules, view)),
      ),
      h(".row", headline),
    ),
    h(
      ".row.no-print",
      open &&
        playing &&
        h("a.button", { href: `/games/${view.id}/table`, class: !view.outcome && "primary" }, t.toTable),
      open && judging && h("a.button", { href: `/games/${view.id}/correction` }, t.correct),
      h("button", { onclick: share }, t.share),
      actionButton("button", t.report, () => openReport(game)),
      actionButton("button", t.audit, () => openAudit(game)),
      api.token &&
        rules.revision < rules.revisions.at(-1).revision &&
        actionButton("button", t.underNewest, () => openUnderNewest(game)),
      saveButton("button", api, view.id),
      actionButton("button", t.export, () => api.download(`${path}/export`, {}, `game-${view.id}.jsonl`)),
    ),
  );
}
