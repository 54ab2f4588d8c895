// The standings, and why a player stands where they do.

import { h } from "../core/dom.js";
import { number } from "../core/language.js";
import { actionButton } from "../parts/forms.js";
import { emptyState } from "../parts/states.js";
import { showWorkings } from "../parts/workings.js";
import { tiebreakOrder } from "./pack/extras.js";
import pack from "./pack/strings.js";
import t from "./strings.js";
import { playerName } from "./wording.js";

const MOST_COLUMNS = 4;

/** Writes each of a column's numbers with as many decimals as the longest needs, so that they line up. */
function alignedLike(values) {
  const digits = [0, 1, 2].find((count) => values.every((value) => value === Number(value.toFixed(count)))) ?? 3;
  return (value) => number(value, digits, digits);
}

/** The tiebreaks in their order, and then the other extra scores: each one's value, short name and full name. */
function columnsOf({ tiebreaks, extras }) {
  const ofExtra = ({ id, name }) => [(standing) => standing.extras[id], shortened(name), name];
  const ofTiebreak = (name) => [(standing) => standing.tiebreaks[name], ...t.tiebreaks[name]];
  const order = tiebreakOrder({ tiebreaks, extras }).filter((name) => name !== "lots");
  const names = new Set([...order, ...extras.map(({ id }) => id)]);
  const byId = new Map(extras.map((extra) => [extra.id, extra]));
  return [...names].map((name) => (byId.has(name) ? ofExtra(byId.get(name)) : ofTiebreak(name)));
}

const shortened = (name) => ([...name].length > 8 ? `${[...name].slice(0, 5).join("").trim()}.` : name);

/** `name(player)` draws a player's name. */
export function standingsTable({ items, tiebreaks, extras = [] }, name = playerName) {
  if (!items.length) return emptyState(...t.nobody);
  const shown = columnsOf({ tiebreaks, extras });
  const column = (valueOf) => {
    const write = alignedLike(items.map(valueOf));
    return (standing) => write(valueOf(standing));
  };
  const points = column((standing) => standing.points);
  const columns = shown.map(([valueOf]) => column(valueOf));
  const remarks = ({ club, dropped, seed }) => [club, dropped && t.dropped, seed && pack.seed(seed)];
  const row = (standing) =>
    h(
      "tr",
      h("td.rank", standing.rank),
      h(
        "th",
        { scope: "row" },
        h("bdi", name(standing.player)),
        " ",
        h("small.quiet", remarks(standing).filter(Boolean).join(" · ")),
        h(
          "small.quiet.tiebreak-line",
          shown.map(([, short], index) => `${short}\u00a0${columns[index](standing)}`).join(" · "),
        ),
      ),
      h("td.number.points", points(standing), h("span.asterisk", standing.provisional && "*")),
      columns.map((write) => h("td.number.tiebreak", write(standing))),
    );
  const heads = shown.map(([, short, title]) => h("th.number.tiebreak", h("abbr", { title }, short)));
  const abbreviated = shown.filter(([, short, title]) => short !== title);
  const key = abbreviated.map(([, short, title]) => `${short}: ${title}.`).join(" ");
  return [
    h(
      "table.standings",
      { class: shown.length > MOST_COLUMNS && "crowded" },
      h("thead", h("tr", h("th", t.rank), h("th", t.player), h("th.number", t.points), heads)),
      h("tbody", items.map(row)),
    ),
    items.some(({ seed }) => seed) && h("p.quiet.small", pack.cutHint),
    h("p.quiet.small", items.some((standing) => standing.provisional) && t.provisionalHint, " ", key),
  ];
}

/** Draws names as buttons that explain the player's place. */
export function explainedName(api, id) {
  async function explain(player) {
    const { lines } = await api.get(`/v1/tournaments/${id}/standings/${player.id}`);
    showWorkings(t.why, lines, `/people/${id}.${player.id}`, t.playersPage);
  }

  return (player) =>
    actionButton("button.name", playerName(player), () => explain(player), {
      title: t.why,
      "data-key": `why ${player.id}`,
    });
}
