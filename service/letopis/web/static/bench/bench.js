// Where a judge puts remedies together, sees what they would do, and applies exactly what was seen.

import { Mistake } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { coalesced } from "../core/live.js";
import { actionButton, clearTrouble, field, form } from "../parts/forms.js";
import { errorText, notice } from "../parts/states.js";
import { remedyText } from "../record/wording.js";
import { previewOf } from "./preview.js";
import { openRemedyDialog } from "./remedy-dialog.js";
import t from "./strings.js";

/**
 * `game` is `{api, rules, view}`, and `path` the route that takes the remedies. `about` is where a new remedy starts,
 * as `{type, seq, part}`. `heading` is a control named "finding", if there is a dispute, and `appealed` the
 * verdict under appeal. `onDone` gets the service's answer. `refresh()` previews again.
 */
export function bench(game, { path, about = {}, heading = null, appealed = null, submitLabel, onDone }) {
  const { api, rules, view } = game;
  const [list, outlook] = [h(".remedies"), h(".outlook", { "aria-live": "polite" })];
  let remedies = [];
  let seen = null;
  let previewed = null;
  const effect = h("p.quiet.small", { "aria-live": "polite" });

  /** An appeal lifts the first verdict's remedies, unless it finds the same and orders none. */
  function effectOf(finding) {
    if (!appealed?.remedies.length) return remedies.length ? null : t.noRemedies;
    const first = appealed.remedies.map((remedy) => remedyText(rules, view, remedy)).join("; ");
    if (!finding && !remedies.length) return null;
    return (remedies.length || finding !== appealed.finding ? t.firstLifted : t.firstKept)(first);
  }

  const preview = coalesced(async () => {
    const { finding: chosen } = Object.fromEntries(new FormData(element));
    const [finding, asked] = [chosen ?? appealed?.finding, remedies];
    fill(effect, effectOf(chosen));
    try {
      seen = await api.post(`${path}/preview`, { finding, remedies });
      fill(outlook, (remedies.length > 0 || seen.changes.length > 0) && previewOf(game, seen, add, compose));
    } catch (error) {
      seen = null;
      fill(outlook, notice("bad", errorText(error)));
      if (error.transient) throw error;
    }
    if (previewed?.remedies !== asked || previewed.finding !== finding) clearTrouble(element);
    previewed = { finding, remedies: asked };
  });

  function set(changed) {
    remedies = changed;
    const row = (remedy) => {
      const text = remedyText(rules, view, remedy);
      const onclick = () => set(remedies.filter((other) => other !== remedy));
      return h(
        "li",
        h("span", text),
        h("button.plain", { type: "button", "aria-label": t.remove(text), onclick }, "✕"),
      );
    };
    fill(list, remedies.length > 0 && h("ol", remedies.map(row)));
    return preview();
  }

  const add = (...more) => set([...remedies, ...more]);

  /** A remedy that the service cannot read is turned down in its dialog, where it can be put right. */
  const compose = (start) =>
    openRemedyDialog(game, start, async (remedy) => {
      await api.post(`${path}/preview`, { remedies: [...remedies, remedy] });
      add(remedy);
    });

  async function submit({ finding, reason }) {
    const changesPlay = remedies.length > 0 || (appealed?.remedies.length > 0 && finding !== appealed.finding);
    const isSeen = previewed?.remedies === remedies && (!appealed || previewed.finding === finding);
    if (changesPlay && !isSeen) throw new Mistake(t.unseen);
    if (seen?.conflict_count) throw new Mistake(t.unsettled);
    const headers = seen && changesPlay ? { "If-Match": `"${seen.revision}.${view.seq}"` } : {};
    let answer;
    try {
      answer = await api.post(path, { finding, reason, remedies }, { headers });
    } catch (error) {
      if (error.status !== 412) throw error;
      await preview();
      throw new Mistake(t.stale);
    }
    await onDone(answer);
  }

  const element = form(
    submitLabel,
    submit,
    heading,
    h(
      ".stack.tight",
      h("h3", t.remedies),
      list,
      effect,
      h(
        ".row",
        actionButton("button", t.addRemedy, () => compose(about)),
      ),
    ),
    outlook,
    field(t.reason, h("textarea", { name: "reason", required: true, rows: 3 })),
  );
  heading?.addEventListener("change", preview);
  set([]);
  return { element, refresh: preview };
}
