// Editing a roster of any mission. Like models are edited together.

import { Mistake } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { decimalIn } from "../parts/decimal.js";
import { field, form, formDialog } from "../parts/forms.js";
import { notice } from "../parts/states.js";
import { fieldsFor, numberControl } from "./fields.js";
import { completed, gapsOfUnit, kindsIn, modelSchema, unitSchema } from "./shape.js";
import t from "./strings.js";

/** @import { Kind, Roster, Schema, Thing } from "./shape.js" */

class UnitEditor {
  #heading = h("summary");
  #body = h(".stack");
  #kinds = h(".stack");

  /**
   * @param {Schema} schema The roster's.
   * @param {Thing} given
   * @param {(editor: UnitEditor) => void} onRemove
   */
  constructor(schema, given, onRemove) {
    this.schema = schema;
    this.onRemove = onRemove;
    this.unit = completed(unitSchema(schema), given);
    this.kinds = kindsIn(schema, { ...this.unit, models: given.models ?? [{}] });
    // A model that is called what its unit is goes on being so.
    for (const { model } of this.kinds) if (model.name === this.unit.name) model.name = null;
    // An army has hundreds of fields, so a unit's are drawn when it is opened.
    const ontoggle = () => this.#body.firstChild || this.draw();
    this.element = h("details.roster-unit", { ontoggle, oninput: () => this.retitle() }, this.#heading, this.#body);
    this.retitle();
  }

  get gaps() {
    return gapsOfUnit(this.schema, this.unit, this.kinds);
  }

  read() {
    const { unit, kinds } = this;
    const models = kinds.flatMap(({ model, count }) => Array(count).fill({ ...model, name: model.name ?? unit.name }));
    return modelSchema(this.schema) ? { ...unit, models } : unit;
  }

  retitle() {
    const count = this.unit.models ?? this.kinds.reduce((sum, kind) => sum + kind.count, 0);
    const lacks = this.gaps.length > 0 && [" ", h("span.badge.warn", t.lacks)];
    fill(this.#heading, h("bdi", this.unit.name ?? t.unit), h("span.quiet", ` ×\u00a0${count || 0}`), lacks);
  }

  draw() {
    this.retitle();
    if (!this.element.open) return fill(this.#body);
    const own = fieldsFor(unitSchema(this.schema), this.unit, this.unit);
    // Which fields a model has may depend on what is chosen for its unit.
    own.addEventListener("change", ({ target }) => target instanceof HTMLSelectElement && this.#drawKinds());
    const add = () => {
      this.kinds.push({ ...structuredClone(this.kinds[0]), count: 1 });
      this.#drawKinds();
    };
    const buttons = [
      modelSchema(this.schema) && h("button", { type: "button", onclick: add }, t.addKind),
      h("button.danger", { type: "button", onclick: () => this.onRemove(this) }, t.removeUnit),
    ];
    this.#drawKinds();
    return fill(this.#body, own, this.#kinds, h(".row", buttons));
  }

  #drawKinds() {
    const schema = modelSchema(this.schema) ?? {};
    for (const kind of this.kinds) kind.model = completed(schema, kind.model, this.unit);
    fill(
      this.#kinds,
      this.kinds.map((kind) => this.#kindCard(schema, kind)),
    );
    this.retitle();
  }

  /** @param {Schema} schema @param {Kind} kind */
  #kindCard(schema, kind) {
    const limits = { type: "integer", minimum: 1, maximum: unitSchema(this.schema).properties.models.maxItems };
    const oninput = () => Object.assign(kind, { count: decimalIn(count) });
    /** @type {HTMLInputElement} */
    const count = numberControl(limits, kind.count, { required: true, oninput });
    const remove = () => {
      this.kinds = this.kinds.filter((other) => other !== kind);
      this.#drawKinds();
    };
    const isAlone = this.kinds.length === 1;
    const fields = fieldsFor(schema, kind.model, this.unit, isAlone && !kind.model.name ? ["name"] : []);
    fields.insertBefore(field(t.count, count), fields.querySelector(":scope > .field"));
    return h(
      "fieldset.card.stack.tight",
      { "aria-label": kind.model.name ?? t.models },
      fields,
      !isAlone && h(".row", h("button.plain", { type: "button", onclick: remove }, t.removeKind)),
    );
  }
}

/**
 * One field for each value that is missing anywhere, since an army's models often share it.
 * @param {UnitEditor[]} editors
 * @param {() => void} onFilled
 */
function gapFiller(editors, onFilled) {
  const lacking = new Map(editors.flatMap((editor) => editor.gaps).map(({ name, field }) => [name, field]));
  const inputs = new Map([...lacking].map(([name, of]) => [name, numberControl(of, of.default ?? null)]));
  const fillIn = () => {
    for (const { thing, name } of editors.flatMap((editor) => editor.gaps)) {
      const input = inputs.get(name);
      if (input) thing[name] = decimalIn(input);
    }
    onFilled();
  };
  const fields = [...lacking].map(([name, of]) => field(of.title, inputs.get(name)));
  return lacking.size > 0 && notice("warn", form(t.fillIn, fillIn, h("p", t.gaps), h(".roster-fields", fields)));
}

/**
 * @param {string} title
 * @param {Schema} schema
 * @param {Roster} roster
 * @param {(roster: Roster) => unknown} onSave If it fails, the editor stays open and says why.
 */
export function openRosterEditor(title, schema, roster, onSave) {
  const [list, filler] = [h("div"), h("div")];
  /** @type {UnitEditor[]} */
  let editors = [];

  /** @param {Thing} unit */
  function add(unit) {
    const editor = new UnitEditor(schema, unit, (removed) => {
      editors = editors.filter((other) => other !== removed);
      removed.element.remove();
    });
    editors.push(editor);
    list.append(editor.element);
    return editor;
  }

  function offerToFill() {
    const onFilled = () => {
      for (const editor of editors) editor.draw();
      offerToFill();
    };
    fill(filler, gapFiller(editors, onFilled));
  }

  function save() {
    if (!editors.length) throw new Mistake(t.noUnits);
    return onSave({ points: roster.points, units: editors.map((editor) => editor.read()) });
  }

  roster.units.forEach(add);
  offerToFill();
  const addUnit = h("button", { type: "button", onclick: () => add({}).element.toggleAttribute("open") }, t.addUnit);
  const element = formDialog(title, t.save, save, list, h(".row", addUnit));
  element.classList.add("broad", "roster-dialog");
  element.querySelector(".dialog-head").after(filler);
}
