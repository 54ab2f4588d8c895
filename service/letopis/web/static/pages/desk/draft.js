// The next round: previewed, rearranged by hand if need be, and published exactly as it is shown.

import { fill, h } from "../../core/dom.js";
import { actionButton, field, formDialog } from "../../parts/forms.js";
import { errorText, notice, toast } from "../../parts/states.js";
import { pairingList } from "../../tournament/pairings.js";
import { planEditor } from "../../tournament/plan-editor.js";
import words from "../../tournament/strings.js";
import { playerName, roundTitle } from "../../tournament/wording.js";
import t from "./strings.js";

export function roundDraft({ api, path, missions, changing }) {
  const element = h("section.card.stack.draft", { tabindex: -1 });
  // What was asked for, what the service answered, and the tournament's `seq` when it did.
  let draft = null;
  let picked = null;

  const asShown = () => ({
    ...draft.request,
    tables: draft.round.tables.map((table) => table.players.map(({ id }) => id)),
  });

  async function preview(request, seq, rearrangement = {}) {
    const round = await api.post(`${path}/rounds`, { ...request, ...rearrangement }, { query: { dry_run: true } });
    show({ request, round, seq });
  }

  function pick(player) {
    if (picked && picked !== player)
      return preview(draft.request, draft.seq, { ...asShown(), swaps: [[picked, player]] });
    return show(draft, picked ? null : player);
  }

  async function publish() {
    await changing(api.post(`${path}/rounds`, asShown()));
    show(null);
  }

  function show(shown, chosen = null) {
    [draft, picked] = [shown, chosen];
    if (!draft) return fill(element);
    const name = (player) =>
      actionButton("button", playerName(player), () => pick(player.id), {
        "aria-pressed": player.id === picked,
        "data-key": player.id,
      });
    return fill(
      element,
      h(".row.spread", h("h2", roundTitle(missions, draft.round)), h("span.badge.warn", t.draft)),
      h("p.quiet.small", t.swapHint),
      pairingList(draft.round, { name, end: () => null }),
      draft.round.relaxed.map(({ text }) => notice("warn", text)),
      h(
        ".row",
        actionButton("button.primary", t.publish, publish),
        h("button.plain", { onclick: () => show(null) }, t.discard),
      ),
    );
  }

  function open(tournament, rounds) {
    const round = tournament.round + 1;
    const plan = planEditor(
      missions,
      words.mission,
      tournament.settings.rounds[round - 1] ?? rounds.at(-1)?.plan ?? {},
    );
    const outstanding = tournament.unsettled.length;
    const reason =
      outstanding > 0 &&
      field(t.override, h("input", { name: "override", required: true }), t.overrideHint(outstanding));
    const submit = (values) => preview({ ...plan.read(), ...values, round }, tournament.seq);
    formDialog(t.pair(round), t.preview, submit, plan.element, reason).addEventListener(
      "close",
      () => draft && element.focus(),
    );
  }

  /** A preview made before a late entry or a changed result would seat the wrong people. */
  async function keepUpWith({ round, seq }) {
    if (!draft || seq === draft.seq) return;
    if (round !== draft.round.number - 1) return show(null);
    const before = JSON.stringify(asShown());
    try {
      await preview(draft.request, seq);
      if (JSON.stringify(asShown()) !== before) toast(t.outdated);
    } catch (error) {
      if (error.transient) throw error;
      show(null);
      toast(errorText(error));
    }
  }

  return { element, open, keepUpWith };
}
