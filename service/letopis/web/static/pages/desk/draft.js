// The next round: previewed, rearranged by hand if need be, and published exactly as it is shown.

import { fill, h } from "../../core/dom.js";
import { actionButton, field, formDialog } from "../../parts/forms.js";
import { errorText, notice, toast } from "../../parts/states.js";
import { cutEditor } from "../../tournament/pack/cut-editor.js";
import { folded } from "../../tournament/pack/rows.js";
import pack from "../../tournament/pack/strings.js";
import { pairingList } from "../../tournament/pairings.js";
import { planEditor } from "../../tournament/plan-editor.js";
import words from "../../tournament/strings.js";
import { playerName, roundTitle } from "../../tournament/wording.js";
import { byesEditor } from "./seating.js";
import t from "./strings.js";

const tablesOf = (round) => round.tables.map((table) => table.players.map(({ id }) => id));
const everyoneIn = (round) => `${[...tablesOf(round).flat(), ...round.byes.map(({ id }) => id)].sort()}`;
const areAlike = (one, other) => JSON.stringify(tablesOf(one)) === JSON.stringify(tablesOf(other));

/** The cut that round `number` carries on or is planned to begin, and the request's part for it. */
function cutPart({ cut: planned }, begun, number) {
  const cut = begun ?? { ...planned, size: planned?.after < number ? planned.size : null };
  const editor = cutEditor(cut, { begun: Boolean(begun) });
  const element = folded(pack.cut, editor.fields);
  element.open = Boolean(cut.size);
  function read() {
    const { size = null, ...rules } = editor.read() ?? {};
    return { cut: begun ? null : size, ...rules };
  }
  return { element, read };
}

export function roundDraft({ api, path, missions, changing }) {
  const element = h("section.card.stack.draft", { tabindex: -1 });
  // What was asked for, what the service drew, the round as it is shown, and the tournament's `seq` at the time.
  let draft = null;
  let picked = null;

  const asShown = () => ({ ...draft.request, tables: tablesOf(draft.round) });
  const preview = (request) => api.post(`${path}/rounds`, request, { query: { dry_run: true } });

  async function drawAnew(request, seq) {
    const round = await preview(request);
    show({ request, drawn: round, round, seq });
  }

  async function pick(player) {
    if (!picked || picked === player) return show(draft, picked ? null : player);
    const round = await preview({ ...asShown(), swaps: [[picked, player]] });
    return draft && show({ ...draft, round, swapsLost: false });
  }

  async function publish() {
    await changing(api.post(`${path}/rounds`, asShown()));
    show(null);
  }

  function show(shown, chosen = null) {
    [draft, picked] = [shown, chosen];
    if (!draft) return fill(element);
    const isFixed = (player) => draft.round.stage || draft.request.byes.includes(player.id);
    const name = (player) => (isFixed(player) ? playerName(player) : swapButton(player));
    const swapButton = (player) =>
      actionButton("button", playerName(player), () => pick(player.id), {
        "aria-pressed": player.id === picked,
        "data-key": player.id,
      });
    return fill(
      element,
      h(".row.spread", h("h2", roundTitle(draft.round)), h("span.badge.warn", t.draft)),
      !draft.round.stage && h("p.quiet.small", t.swapHint),
      draft.swapsLost && notice("warn", pack.swapsLost),
      draft.outdated &&
        notice(
          "warn",
          h("p", pack.keptByHand),
          actionButton("button", pack.drawAgain, () => drawAnew(draft.request, draft.seq)),
        ),
      pairingList(draft.round, { name, end: () => null }),
      draft.round.relaxed.map(({ text }) => notice("warn", text)),
      h(
        ".row",
        actionButton("button.primary", t.publish, publish),
        h("button.plain", { onclick: () => show(null) }, t.discard),
      ),
    );
  }

  async function open(tournament, rounds) {
    const round = tournament.round + 1;
    const begun = rounds.at(-1)?.cut;
    const byes = begun ? null : byesEditor(await api.all(`${path}/players`));
    const cut = cutPart(tournament.settings, begun, round);
    const plan = planEditor(
      missions,
      words.mission,
      tournament.settings.rounds[round - 1] ?? rounds.at(-1)?.plan ?? {},
    );
    // Asked afresh: the desk may be a result behind, and would demand a reason that is no longer needed.
    const outstanding = (await api.get(path)).unsettled.length;
    const reason =
      outstanding > 0 &&
      field(t.override, h("input", { name: "override", required: true }), t.overrideHint(outstanding));
    const submit = ({ override }) =>
      drawAnew({ title: null, ...plan.read(), ...cut.read(), byes: byes?.read() ?? [], override, round }, tournament.seq);
    const more = h("div", byes?.element, cut.element);
    formDialog(t.pair(round), t.preview, submit, plan.element, reason, more).addEventListener(
      "close",
      () => draft && element.focus(),
    );
  }

  /**
   * A preview made before a late entry or a changed result would seat the wrong people. Swaps are kept for as long as
   * the same people play, and the organiser is told if they cannot be.
   */
  async function keepUpWith({ round, seq }) {
    if (!draft || seq === draft.seq) return;
    if (round !== draft.round.number - 1) return show(null);
    const before = draft;
    try {
      const drawn = await preview(before.request);
      const [wasSwapped, hasChanged] = [!areAlike(before.round, before.drawn), !areAlike(drawn, before.drawn)];
      const isKept = wasSwapped && everyoneIn(drawn) === everyoneIn(before.round);
      const shown = isKept ? await preview({ ...before.request, tables: tablesOf(before.round) }) : drawn;
      if (draft !== before) return keepUpWith({ round, seq });
      const outdated = isKept && (hasChanged || before.outdated);
      const swapsLost = before.swapsLost || (wasSwapped && !isKept);
      show({ ...before, drawn, round: shown, seq, outdated, swapsLost }, hasChanged ? null : picked);
      if (hasChanged && !wasSwapped) toast(t.outdated);
    } catch (error) {
      if (error.transient) throw error;
      show(null);
      toast(errorText(error));
    }
  }

  return { element, open, keepUpWith };
}
