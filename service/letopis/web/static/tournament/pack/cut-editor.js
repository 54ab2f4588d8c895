// Who goes through to the cut, and by what rules.

import { h } from "../../core/dom.js";
import { checkbox, field, select } from "../../parts/forms.js";
import t from "./strings.js";

/**
 * `read()` gives null for no cut.
 * @param {Partial<import("../types.js").CutPlan>} cut
 * @param {{ begun?: boolean, more?: HTMLElement }} how Once it has `begun`, only its rules can change.
 */
export function cutEditor(cut, { begun = false, more } = {}) {
  const size = select(null, [["", t.noCut], ...Object.entries(t.cutSizes)], `${cut.size}`, { onchange: ask });
  const drawn = select(null, Object.entries(t.drawnGames), cut.drawn_game);
  const third = checkbox(null, t.thirdPlace, cut.third_place);
  const rules = h("fieldset.stack.tight", more, field(t.drawnGame, drawn), third);

  function ask() {
    rules.hidden = rules.disabled = !size.value;
    third.hidden = Number(size.value) < 4;
  }

  ask();
  return {
    fields: [!begun && field(t.cutSize, size), rules],
    read: () =>
      size.value
        ? { size: Number(size.value), third_place: !third.hidden && third.control.checked, drawn_game: drawn.value }
        : null,
  };
}
