import { isOfficial } from "../../core/api.js";
import { fill, h, setTitle } from "../../core/dom.js";
import { date, time } from "../../core/language.js";
import { coalesced } from "../../core/live.js";
import { commonTerms } from "../../core/missions.js";
import { apiOf, heldTokens } from "../../core/session.js";
import { matchName, seatTag } from "../../parts/score.js";
import { connectionBadge, emptyState, notice } from "../../parts/states.js";
import { casePath, disputeBadge, isWaiting } from "../../record/badges.js";
import record from "../../record/strings.js";
import tournament from "../../tournament/strings.js";
import t from "./strings.js";

// Not the feed: a browser may hold many tokens, and a long poll for each would use up its six connections.
const POLL_MS = 5000;
// A name may be erased while the page stays open.
const NAMES_KEPT_MS = 120_000;
const SETTLED_SHOWN = 20;
const DESKS_SHOWN = 5;

/** The disputes that any of the tokens reaches, oldest first, each once and with an `api` that reads it. */
async function disputesOf(apis, status) {
  const read = async (api) =>
    (await api.all("/v1/disputes", { status, mine: api.official })).map((each) => ({ ...each, api }));
  const found = (await Promise.all(apis.map(read))).flat();
  const distinct = new Map(found.map((dispute) => [casePath(dispute.game, dispute.id), dispute]));
  return [...distinct.values()].sort((one, other) => one.opened_at.localeCompare(other.opened_at));
}

/** The game, and the table to walk to. Each is asked for once. */
function whereabouts() {
  const known = new Map();
  async function ask({ api, game, tournament: id }) {
    const view = await api.get(`/v1/games/${game}`);
    if (!id || api.token?.game) return { view };
    const { rounds } = await api.get(`/v1/tournaments/${id}/standings/${view.seats[0].player_id}`);
    return { view, table: rounds.find((each) => each.game === game) };
  }
  return async (dispute) => known.get(dispute.game) ?? known.set(dispute.game, await ask(dispute)).get(dispute.game);
}

function docket(rules, dispute, { view, table }) {
  const href = casePath(dispute.game, dispute.id);
  const place = [
    table && tournament.round(table.round),
    table && tournament.table(table.table),
    matchName(rules, view),
  ];
  return h(
    "a.card.stack.tight.docket",
    { href, "data-key": href, class: isWaiting(dispute) && "waiting" },
    h(".row.spread", h("p.eyebrow", place.filter(Boolean).join(" · ")), disputeBadge(dispute)),
    h("h3", `${dispute.clause} · ${dispute.title}`),
    h("blockquote", dispute.claim ?? record.erased),
    h(
      "p.row.small",
      seatTag(rules, view, dispute.seat),
      h("span.quiet", isWaiting(dispute) ? t.since(time(dispute.opened_at)) : date(dispute.opened_at)),
      dispute.finding && h("span", record.findings[dispute.finding]),
    ),
  );
}

/** A link to the desk of each tournament that the tokens serve: a judge's own, and an organiser's that are on. */
async function desksOf(apis) {
  const served = async (api) =>
    (await api.get("/v1/tournaments", { mine: true })).items.filter(
      (each) => !each.imported && (api.token.tournament || each.status !== "finished"),
    );
  const found = (await Promise.all(apis.filter((api) => api.official).map(served))).flat();
  const distinct = [...new Map(found.map((each) => [each.id, each])).values()].slice(0, DESKS_SHOWN);
  return distinct.map(({ id, name }) => h("a.button", { href: `/tournaments/${id}/desk` }, t.desk(name)));
}

export default async function (main) {
  const tokens = heldTokens().filter(isOfficial);
  const apis = tokens.length ? tokens.map(apiOf) : [apiOf(null)];
  const terms = await commonTerms();
  let locate = whereabouts();
  const connection = connectionBadge();
  const [waiting, settled] = [h("section.stack"), h("section.stack")];
  const dockets = async (disputes) =>
    h(
      ".dockets",
      await Promise.all(disputes.map(async (each) => docket(terms, each, await locate(each)))),
    );
  let shown = null;

  async function draw() {
    const queue = await disputesOf(apis, "open,appealed");
    if (JSON.stringify(queue) === shown) return;
    const past = (await disputesOf(apis, "decided,closed,withdrawn")).slice(-SETTLED_SHOWN).reverse();
    fill(waiting, h("h2", t.waiting), queue.length ? await dockets(queue) : emptyState(...t.calm));
    fill(settled, past.length > 0 && [h("h2", t.settled), await dockets(past)]);
    setTitle(queue.length ? `(${queue.length}) ${t.title}` : t.title);
    shown = JSON.stringify(queue);
  }

  /** A token that has lapsed is signed out, and must not hold up the disputes that the others reach. */
  function startAgain(error) {
    if (error.status !== 401 || tokens.length < 2) throw error;
    location.reload();
    return new Promise(() => {});
  }

  await draw().catch(startAgain);
  connection.set(true);
  fill(
    main,
    h(".page-head", h(".row", h("h1", t.title), connection.element), h(".row", await desksOf(apis))),
    h(".stack.loose", !tokens.length && notice("warn", t.outsider), waiting, settled),
  );
  const poll = () =>
    draw()
      .catch(startAgain)
      .then(
        () => connection.set(true),
        (error) => connection.set(false, error.status === 401 && error),
      );
  setInterval(coalesced(poll), POLL_MS);
  setInterval(() => ([locate, shown] = [whereabouts(), null]), NAMES_KEPT_MS);
}
