// A published round, with its unfinished tables first.

import { fill, h } from "../../core/dom.js";
import { actionButton } from "../../parts/forms.js";
import { emptyState, notice } from "../../parts/states.js";
import { correctedBadge, roundChanges } from "../../tournament/day/corrections.js";
import { pairingList, roundChoice, tableBadge } from "../../tournament/pairings.js";
import { revisedNotice } from "../../tournament/revised.js";
import { roundTitle } from "../../tournament/wording.js";
import { isPlayedOut, openCancel, openFinish } from "./endings.js";
import { openResult } from "./result.js";
import t from "./strings.js";

export function roundCard(desk, draft) {
  const { api, id } = desk;
  const element = h("section.card.stack");
  let chosen = null;

  function set(tournament, rounds) {
    const round = rounds.find((each) => each.number === chosen) ?? rounds.at(-1);
    const open = tournament.status !== "finished";
    const [isSettled, isOver] = [!tournament.unsettled.length, isPlayedOut(tournament, rounds)];
    const finishing = { "data-key": "finish here", class: isSettled && "primary" };
    const finish = api.organiser && open && isOver && actionButton("button", t.finishTitle, () => openFinish(desk, rounds), finishing);
    const pairNext = {
      "data-key": "pair",
      class: isSettled && !isOver && "primary",
      disabled: tournament.player_count < 2,
    };
    const next =
      api.organiser &&
      open &&
      !rounds.at(-1)?.stage?.startsWith("final") &&
      actionButton("button", t.pair(rounds.length + 1), () => draft.open(tournament, rounds), pairNext);
    if (!round) return fill(element, emptyState(...t.firstRound, next), roundChanges(tournament, round));

    const choose = (number) => {
      chosen = number < rounds.length ? number : null;
      set(tournament, rounds);
    };
    const cancel = () => openCancel(desk, round);
    const end = (table) => [
      tableBadge(table) || correctedBadge(table) || (table.source === "entered" && h("span.badge", t.entered)),
      table.slip_differs && h("span.badge.warn", t.slipDiffers),
      table.game && h("a.button.plain", { href: `/games/${table.game}` }, t.game),
      open && actionButton("button", t.result, () => openResult(desk, table), { "data-key": `table ${table.number}` }),
    ];
    const unfinished = round.tables.filter((table) => table.status !== "finished");
    const tables = [...unfinished, ...round.tables.filter((table) => table.status === "finished")];
    const untouched = round === rounds.at(-1) && round.tables.every((table) => !table.source);
    return fill(
      element,
      h(".row.spread", h("h2", roundTitle(round)), roundChoice(rounds.length, round.number, choose)),
      revisedNotice(tournament),
      unfinished.length ? notice("warn", t.unfinished(unfinished.length, tables.length)) : notice("good", t.allIn),
      h(
        ".row",
        finish,
        next,
        api.organiser && h("a.button", { href: `/tournaments/${id}/print?sheet=slips&round=${round.number}` }, t.slips),
        api.organiser && open && untouched && actionButton("button.plain", t.cancelRound, cancel),
      ),
      pairingList({ ...round, tables }, { end }),
      roundChanges(tournament, round),
    );
  }

  return { element, set };
}
