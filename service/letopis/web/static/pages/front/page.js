import { fill, h } from "../../core/dom.js";
import { date } from "../../core/language.js";
import { commonTerms } from "../../core/missions.js";
import { apiOf, connect, heldTokens } from "../../core/session.js";
import { actionButton } from "../../parts/forms.js";
import { matchName, scoreLine } from "../../parts/score.js";
import { emptyState } from "../../parts/states.js";
import { gameBadge } from "../../record/badges.js";
import { eventDate } from "../../tournament/day/details.js";
import { progressText } from "../../tournament/wording.js";
import { showcase } from "./showcase.js";
import t from "./strings.js";

const ROWS = 8;

/** A list that grows by a few rows at a press, and fetches the next page when it runs out. */
function growingList(api, path, firstPage, row, empty) {
  if (!firstPage.items.length) return emptyState(...empty);
  const waiting = [...firstPage.items];
  const list = h("ul.list");
  const more = actionButton("button.plain", t.more, grow);
  let { next } = firstPage;

  async function grow() {
    if (waiting.length < ROWS && next) {
      const page = await api.get(path, { after: next });
      waiting.push(...page.items);
      next = page.next;
    }
    list.append(...waiting.splice(0, ROWS).map((item) => h("li", row(item))));
    more.hidden = !waiting.length && !next;
  }

  grow();
  return [list, more];
}

function row(href, title, particulars, ...end) {
  return h(
    "a.listed",
    { href },
    h("span", h("bdi.listed-title", title), h("small.quiet", particulars.join(" · "))),
    end,
  );
}

export default async function (main) {
  // Someone who holds a token to one private event sees that event listed.
  const api = apiOf(connect().token ?? heldTokens()[0]);
  const [terms, games, tournaments, seasons] = await Promise.all([
    commonTerms(),
    api.get("/v1/games"),
    api.get("/v1/tournaments"),
    api.get("/v1/seasons"),
  ]);
  const gameRow = (game) =>
    row(
      `/games/${game.id}`,
      matchName(terms, game),
      [game.title ?? game.mission_title, date(game.opened_at)],
      gameBadge(game),
      h("span.listed-score", scoreLine(game)),
    );
  const tournamentRow = (each) =>
    row(`/tournaments/${each.id}`, each.name, [
      progressText(each),
      t.players(each.player_count),
      each.date ? eventDate(each.date) : date(each.opened_at),
    ]);
  const seasonRow = (each) => row(`/seasons/${each.id}`, each.name, [date(each.created_at)]);

  fill(
    main,
    h(
      ".stack.loose",
      h(
        "section.hero.stack",
        h("p.eyebrow", t.eyebrow),
        h("h1", t.title),
        h("p.lede", t.lede),
        h(
          ".row",
          h("a.button.primary", { href: "/games/new" }, t.newGame),
          h("a.button", { href: "/tournaments/new" }, t.newTournament),
          api.organiser && h("a", { href: "/apps" }, t.apps),
        ),
      ),
      await showcase(api, terms, games.items, tournaments.items),
      h(
        ".columns.lists",
        h("section", h("h2", t.games), growingList(api, "/v1/games", games, gameRow, t.noGames)),
        h(
          "section",
          h("h2", t.tournaments),
          growingList(api, "/v1/tournaments", tournaments, tournamentRow, t.noTournaments),
        ),
        (seasons.items.length > 0 || api.organiser) &&
          h(
            "section",
            h("h2", t.seasons),
            growingList(api, "/v1/seasons", seasons, seasonRow, t.noSeasons),
            api.organiser &&
              h(".row.more-seasons", h("a.button", { href: "/seasons/new" }, t.newSeason), h("a.button", { href: "/people" }, t.people)),
          ),
      ),
    ),
  );
}
