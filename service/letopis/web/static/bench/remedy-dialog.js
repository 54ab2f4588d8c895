// Asking for one remedy. Each kind gives its fields, and how to read them.

import { fill, h } from "../core/dom.js";
import { decimalInput, decimalOf } from "../parts/decimal.js";
import { checkbox, field, formDialog, select } from "../parts/forms.js";
import { nameOf, seatField, seatName } from "../parts/score.js";
import record from "../record/strings.js";
import { actionText, entryText } from "../record/wording.js";
import { actionWriter } from "./action-writer.js";
import t from "./strings.js";

const pointsInput = (name, value) => decimalInput(value, { name, required: true, whole: true, inputmode: null });

/** Half a point would be sent as no position at all. */
function pointFields() {
  const oninput = () => (x.required = y.required = Boolean(x.value.trim() || y.value.trim()));
  const [x, y] = ["x", "y"].map((name) => decimalInput(null, { name, oninput }));
  return h(".fields", field(t.x, x), field(t.y, y));
}

/** Every action that a remedy may name, by "seq.part". One that a correction decided again is as it decided it. */
function actionsIn(entries) {
  const found = new Map();
  for (const { seq, body } of entries) {
    if (["action_played", "action_refused"].includes(body.type))
      found.set(`${seq}.0`, { seq, part: 0, action: body.action });
    for (const { seq, part, action } of body.actions ?? []) found.set(`${seq}.${part}`, { seq, part, action });
  }
  return found;
}

function kinds({ rules, view }, entries, writer, start) {
  const actions = actionsIn(entries);
  const started = `${start.seq}.${start.part ?? 0}`;
  const [{ seat: anySeat }] = view.seats;
  const seat = () =>
    seatField(t.seat, rules, view, undefined, view.pending.prompt?.seat ?? actions.get(started)?.action.seat);
  const line = (seq, who, text) =>
    [`${seq}.`, who && `${seatName(rules, view, who)} —`, text].filter(Boolean).join(" ");

  function actionField(onchange = null) {
    const choices = [...actions].map(([key, { seq, action }]) => [
      key,
      line(seq, action.seat, actionText(rules, action, view)),
    ]);
    return field(t.action, select("place", choices.reverse(), started, { required: true, onchange }));
  }

  function entryField(label) {
    const choices = entries.map((entry) => [entry.seq, line(entry.seq, entry.actor, entryText(rules, entry, view))]);
    return field(label, select("entry", choices.reverse(), start.seq - 1));
  }

  const placeOf = ({ place }) => ({ seq: actions.get(place).seq, part: actions.get(place).part });
  const ofAction = () => [actionField(), placeOf];
  const ofSeat = () => [seat(), ({ seat }) => ({ seat })];
  const ofTable = () => [null, () => ({ seat: anySeat })];

  return {
    void: ofAction,
    replace() {
      const kind = writer.kindControl(actions.get(started)?.action.type);
      const chooser = actionField(({ target }) => (kind.value = actions.get(target.value).action.type));
      async function read(values) {
        const { seq, part, action } = actions.get(values.place);
        return { seq, part, action: await writer.write(kind.value, seq - 1, action.type === kind.value ? action : {}) };
      }
      return [[chooser, field(t.newAction, kind, t.newActionHint)], read];
    },
    insert() {
      const kind = writer.kindControl();
      const read = async ({ entry }) => ({
        after: Number(entry),
        action: await writer.write(kind.value, Number(entry)),
      });
      return [[entryField(t.after), field(t.newAction, kind, t.newActionHint)], read];
    },
    allow: ofAction,
    rewind: () => [entryField(t.keepUntil), ({ entry }) => ({ to: Number(entry) })],
    adjust_score: () => [
      [seat(), field(t.points, pointsInput("points", 1), t.pointsHint)],
      ({ seat, points }) => ({ seat, points: decimalOf(points) }),
    ],
    set_board: () => [
      [
        field(
          t.piece,
          select(
            "piece",
            Object.keys(view.board).map((id) => [id, nameOf(rules, view, id)]),
            null,
            { required: true },
          ),
        ),
        pointFields(),
        h("small.quiet", t.positionHint),
      ],
      ({ piece, x, y }) => ({ seat: anySeat, pieces: { [piece]: x.trim() && y.trim() ? [x, y].map(decimalOf) : null } }),
    ],
    waive_clause() {
      const clauses = [...rules.clauses, ...rules.base_clauses, ...rules.readings].map(({ id, title }) => [
        id,
        `${id} · ${title}`,
      ]);
      return [
        [seat(), field(t.clause, select("clause", clauses, start.clause)), checkbox("once", t.once, true)],
        ({ seat, clause, once }) => ({ seat, clause, once: Boolean(once) }),
      ];
    },
    waive_prompt: () => [[h("p.quiet", view.pending.question), seat()], ({ seat }) => ({ seat })],
    warn: ofSeat,
    forfeit: ofSeat,
    call_time: ofTable,
    abandon: ofTable,
    enter_result() {
      const named = view.seats.map(({ seat }) => [seat, seatName(rules, view, seat)]);
      const points = ([seat, name]) =>
        field(name, pointsInput(`score ${seat}`, view.score[seat]));
      return [
        [h(".fields", named.map(points)), field(t.winner, select("winner", [["", t.byScore], ...named]))],
        (values) => ({
          seat: anySeat,
          score: Object.fromEntries(named.map(([seat]) => [seat, decimalOf(values[`score ${seat}`])])),
          winner: values.winner || null,
        }),
      ];
    },
    let_stand: () => [null, () => ({})],
  };
}

/** `start` may give the remedy's `type`, and the `seq`, `part` and `clause` that it is likely to be about. */
export async function openRemedyDialog({ api, rules, view: { id } }, start, onRemedy) {
  const path = `/v1/games/${id}`;
  const [view, entries, writer] = await Promise.all([
    api.get(path),
    api.all(`${path}/log`),
    actionWriter(api, rules, id),
  ]);
  const forms = kinds({ rules, view }, entries, writer, start);
  const choices = Object.keys(forms).map((type) => [type, record.remedies[type]]);
  const kind = select("type", choices, start.type, { onchange: ask });
  const fields = h(".stack");
  let read;

  function ask() {
    const [controls, reader] = forms[kind.value]();
    fill(fields, controls);
    read = reader;
  }

  const submit = async (values) => onRemedy({ type: kind.value, ...(await read(values)) });
  ask();
  formDialog(t.addRemedy, t.add, submit, field(t.kind, kind), fields);
}
