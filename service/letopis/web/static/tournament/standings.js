// The standings, and why a player stands where they do.

import { h } from "../core/dom.js";
import { number } from "../core/language.js";
import { actionButton, dialog } from "../parts/forms.js";
import { emptyState } from "../parts/states.js";
import t from "./strings.js";
import { playerName } from "./wording.js";

/** Writes each of a column's numbers with as many decimals as the longest needs, so that they line up. */
function alignedLike(values) {
  const digits = [0, 1, 2].find((count) => values.every((value) => value === Number(value.toFixed(count)))) ?? 3;
  return (value) => number(value, digits, digits);
}

/** `name(player)` draws a player's name. */
export function standingsTable({ items, tiebreaks }, name = playerName) {
  if (!items.length) return emptyState(...t.nobody);
  const shown = tiebreaks
    .filter((tiebreak) => tiebreak !== "lots")
    .map((tiebreak) => [tiebreak, ...t.tiebreaks[tiebreak]]);
  const column = (valueOf) => {
    const write = alignedLike(items.map(valueOf));
    return (standing) => write(valueOf(standing));
  };
  const points = column((standing) => standing.points);
  const columns = shown.map(([tiebreak]) => column((standing) => standing.tiebreaks[tiebreak]));
  const row = (standing) =>
    h(
      "tr",
      h("td.rank", standing.rank),
      h(
        "th",
        { scope: "row" },
        h("bdi", name(standing.player)),
        " ",
        h("small.quiet", [standing.club, standing.dropped && t.dropped].filter(Boolean).join(" · ")),
        h(
          "small.quiet.tiebreak-line",
          shown.map(([, short], index) => `${short}\u00a0${columns[index](standing)}`).join(" · "),
        ),
      ),
      h("td.number.points", points(standing), h("span.asterisk", standing.provisional && "*")),
      columns.map((write) => h("td.number.tiebreak", write(standing))),
    );
  const heads = shown.map(([, short, title]) => h("th.number.tiebreak", h("abbr", { title }, short)));
  const key = shown.map(([, short, title]) => `${short}: ${title}.`).join(" ");
  return [
    h(
      "table.standings",
      h("thead", h("tr", h("th", t.rank), h("th", t.player), h("th.number", t.points), heads)),
      h("tbody", items.map(row)),
    ),
    h("p.quiet.small", items.some((standing) => standing.provisional) && t.provisionalHint, " ", key),
  ];
}

/** Draws names as buttons that explain the player's place. */
export function explainedName(api, id) {
  async function explain(player) {
    const { lines } = await api.get(`/v1/tournaments/${id}/standings/${player.id}`);
    dialog(
      t.why,
      h(
        "ul.list.workings",
        lines.map((line) => h("li", line)),
      ),
    );
  }

  return (player) =>
    actionButton("button.name", playerName(player), () => explain(player), {
      title: t.why,
      "data-key": `why ${player.id}`,
    });
}
