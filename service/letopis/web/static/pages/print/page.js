import { address } from "../../core/api.js";
import { fill, h, setTitle } from "../../core/dom.js";
import { language } from "../../core/language.js";
import { allRules } from "../../core/missions.js";
import { connect } from "../../core/session.js";
import { actionButton, segmented } from "../../parts/forms.js";
import { localWarning, qrCode, qrCodesDrawn } from "../../parts/qr.js";
import { emptyState, notice } from "../../parts/states.js";
import { roundChoice } from "../../tournament/pairings.js";
import { standingsTable } from "../../tournament/standings.js";
import words from "../../tournament/strings.js";
import { playerName, roundTitle } from "../../tournament/wording.js";
import { personalLinks, poster, watchingLink } from "./links.js";
import t from "./strings.js";

const head = (...titles) => h("thead", h("tr", titles.map((title) => h("th", title))));

/** A row for each player, since people at a notice board look for their own name. */
function byName({ tables, byes }) {
  const seated = tables.flatMap((table) =>
    table.players.map((player, index) => ({ player, table, seat: table.seats[index] })),
  );
  const rows = [...seated, ...byes.map((player) => ({ player }))];
  rows.sort((one, other) => playerName(one.player).localeCompare(playerName(other.player), language));
  const row = ({ player, table, seat }) =>
    h(
      "tr",
      h("th", { scope: "row" }, h("bdi.seat", { "data-seat": seat ?? "" }, playerName(player))),
      h("td.table-number", table?.number ?? "—"),
      h(
        "td",
        table
          ? table.players
              .filter((other) => other !== player)
              .map(playerName)
              .join(", ")
          : words.byes,
      ),
    );
  return h("table", head(words.player, t.table, t.opponents), h("tbody", rows.map(row)));
}

function slip(tournament, missions, watching, plan, { round, table, mission, players, seats, link }) {
  const seatWord = (index) => seats[index] && missions[mission]?.term(seats[index]);
  const row = (player, index) =>
    h(
      "tr",
      h(
        "th",
        { scope: "row" },
        h("bdi", playerName(player)),
        " ",
        seatWord(index) && h("small.quiet", `· ${seatWord(index)}`),
      ),
      h("td"),
      h("td"),
    );
  return h(
    "article.slip",
    h(
      ".stack.tight",
      h("p.eyebrow", `${tournament.name} · ${roundTitle({ number: round, mission_title: missions[mission]?.title, plan })}`),
      h("h2", words.table(table)),
      h("table", head(words.player, t.score, t.signature), h("tbody", players.map(row))),
    ),
    link && h("figure", qrCode(link, t.scan), h("figcaption.quiet", `${t.scan}. ${t.onPaper}`)),
    !link && watching && h("figure", qrCode(watching, t.followHere), h("figcaption.quiet", t.followHere)),
  );
}

export default async function (main, { tournament: id }) {
  const api = connect({ tournament: id });
  const path = `/v1/tournaments/${id}`;
  const [missions, tournament, rounds] = await Promise.all([allRules(api, id, ["terms"]), api.get(path), api.all(`${path}/rounds`)]);
  setTitle(`${t.title}: ${tournament.name}`);

  const asked = new URLSearchParams(location.search);
  const round = rounds[asked.get("round") - 1] ?? rounds.at(-1);
  const sheet = Object.keys(t.sheets).find((name) => name === asked.get("sheet")) ?? "pairings";
  const isOfRound = !["links", "poster"].includes(sheet);
  const titled = (title, ...children) =>
    h(".card.stack.sheet", h("div", h("p.eyebrow", tournament.name), h("h2", title)), children);
  const content = {
    pairings: () => titled(roundTitle(round), byName(round)),
    async standings() {
      const standings = await api.get(`${path}/standings`, { round: round.number });
      return titled(`${words.standings} · ${words.round(round.number)}`, standingsTable(standings));
    },
    async slips() {
      const { items } = await api.get(`${path}/rounds/${round.number}/slips`);
      const watching = watchingLink(tournament, await api.get(`${path}/links`));
      return [
        localWarning(),
        !watching && notice("warn.no-print", t.noWayBack),
        h(
          ".slips",
          items.map((each) => slip(tournament, missions, watching, round.plan, each)),
        ),
      ];
    },
    links: async () => personalLinks(tournament, await api.get(`${path}/links`)),
    poster: async () => poster(tournament, await api.get(`${path}/links`)),
  };

  const go = (change) => location.replace(address(location.pathname, { sheet, round: round?.number, ...change }));
  const offered = Object.entries(t.sheets).filter(
    ([name]) => ["pairings", "standings"].includes(name) || (api.organiser && !tournament.imported),
  );
  fill(
    main,
    h(
      ".page-head.no-print",
      h(
        "div",
        h("p.eyebrow", h("a", { href: `/tournaments/${id}${api.organiser ? "/desk" : ""}` }, tournament.name)),
        h("h1", t.title),
      ),
      h(
        ".row",
        segmented(t.sheet, offered, sheet, (name) => go({ sheet: name })),
        isOfRound && roundChoice(rounds.length, round?.number, (number) => go({ round: number })),
        actionButton("button.primary", t.print, () => qrCodesDrawn().then(() => print())),
      ),
    ),
    h(".stack", isOfRound && !round ? emptyState(...words.unpaired) : await content[sheet]()),
  );
}
