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
import { pagedPanel } from "./panel.js";
import t from "./strings.js";

const PAGE_MS = 10_000;

export default async function (main, { tournament: id }) {
  const missions = await allRules();
  const [title, tables, places] = [h("h1"), pagedPanel(), pagedPanel()];
  const hold = checkbox("hold", t.hold);
  let latest;

  function draw(state = latest) {
    const { tournament, standings, rounds } = (latest = state);
    const round = rounds.at(-1);
    setTitle(tournament.name);
    fill(title, tournament.name);
    if (round) tables.set(roundTitle(missions, round), round.tables, (some) => pairingList({ ...round, tables: some }));
    else fill(tables.element, emptyState(...words.unpaired));
    places.set(words.standings, standings.items, (items) => standingsTable({ ...standings, items }));
  }

  const { badge } = await watchTournament(connect({ tournament: id }), id, draw);
  const href = `/tournaments/${id}`;
  const invitation =
    latest.tournament.public &&
    !isLocal() &&
    h(".row", h("span.quiet.small", t.onYourPhone), qrCode(href, t.onYourPhone));
  fill(main, h(".banner", h("a", { href }, title), badge, hold, invitation), tables.element, places.element);
  draw();
  addEventListener("resize", () => draw());
  setInterval(() => {
    if (!hold.control.checked) for (const panel of [tables, places]) panel.turn();
    draw();
  }, PAGE_MS);
}
