// For a projector: nothing scrolls, and long lists turn their own pages.

import { fill, h, setTitle } from "../../core/dom.js";
import { allRules } from "../../core/missions.js";
import { connect } from "../../core/session.js";
import { checkbox } from "../../parts/forms.js";
import { isLocal, qrCode } from "../../parts/qr.js";
import { emptyState } from "../../parts/states.js";
import { pairingList } from "../../tournament/pairings.js";
import { standingsTable } from "../../tournament/standings.js";
import words from "../../tournament/strings.js";
import { watchTournament } from "../../tournament/watch.js";
import { roundTitle } from "../../tournament/wording.js";
import t from "./strings.js";

const PAGE_MS = 10_000;
const MOST_ROWS = 30;

/** Shows page `turn` of the items, in pages of as many as fit. */
function paginate(panel, title, items, turn, draw) {
  const show = (size, page) => {
    const pages = Math.ceil(items.length / size);
    const from = (page % pages) * size;
    const counter = pages > 1 && h("span.quiet.small", t.page((page % pages) + 1, pages));
    fill(panel, h(".row.spread", h("h2", title), counter), draw(items.slice(from, from + size)));
  };
  let size = Math.max(1, Math.min(items.length, MOST_ROWS));
  show(size, 0);
  while (size > 1 && panel.scrollHeight > panel.clientHeight) show(--size, 0);
  show(size, turn);
}

export default async function (main, { tournament: id }) {
  const missions = await allRules();
  const [title, tables, places] = [h("h1"), h("section.panel"), h("section.panel")];
  const hold = checkbox("hold", t.hold);
  let latest;
  let turn = 0;

  function draw(state = latest) {
    const { tournament, standings, rounds } = (latest = state);
    const round = rounds.at(-1);
    setTitle(tournament.name);
    fill(title, tournament.name);
    if (round)
      paginate(tables, roundTitle(missions, round), round.tables, turn, (some) =>
        pairingList({ ...round, tables: some }),
      );
    else fill(tables, emptyState(...words.unpaired));
    paginate(places, words.standings, standings.items, turn, (items) => standingsTable({ ...standings, items }));
  }

  const { badge } = await watchTournament(connect({ tournament: id }), id, draw);
  const href = `/tournaments/${id}`;
  const invitation =
    latest.tournament.public &&
    !isLocal() &&
    h(".row", h("span.quiet.small", t.onYourPhone), qrCode(href, t.onYourPhone));
  fill(main, h(".banner", h("a", { href }, title), badge, hold, invitation), tables, places);
  draw();
  addEventListener("resize", () => draw());
  setInterval(() => {
    if (!hold.control.checked) turn += 1;
    draw();
  }, PAGE_MS);
}
