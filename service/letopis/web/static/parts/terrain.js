// The terrain of a game that is being set up. Its editor is loaded only when somebody unfolds it.

import { h } from "../core/dom.js";
import { pick } from "../core/language.js";

/**
 * @typedef {{ id: string, kind: string, polygon: number[][] }} Area An item of a table's `terrain`.
 * @typedef {{ size: number[], areas: Area[] }} Layout
 */

const t = pick({ en: { terrain: "Terrain" }, ru: { terrain: "Ландшафт" } });

/**
 * @param {number[]} size The table's width and depth, in inches.
 * @param {Area[]} areas What `read()` gave earlier.
 * @param {() => void} onChange
 */
export function terrainField(size, areas = [], onChange = () => {}) {
  /** @type {Layout} */
  const layout = { size, areas };
  /** @type {Promise<{ draw: () => void }> | undefined} */
  let editor;
  const summary = h("summary");
  const count = () => (summary.textContent = layout.areas.length ? `${t.terrain}: ${layout.areas.length}` : t.terrain);
  const changed = () => {
    count();
    onChange();
  };
  const ontoggle = () => {
    editor ??= import("./terrain-editor.js").then(({ terrainEditor }) => terrainEditor(element, layout, changed));
  };
  /** @type {HTMLElement} */
  const element = h("details.terrain-field", { ontoggle }, summary);

  /**
   * On a table of another size, each area keeps its own size and its place in proportion.
   * @param {number[]} to
   */
  function resize(to) {
    /** @type {(polygon: number[][], axis: number) => number} */
    const drift = (polygon, axis) =>
      (polygon.reduce((sum, corner) => sum + corner[axis], 0) / polygon.length) * (to[axis] / layout.size[axis] - 1);
    layout.areas = layout.areas.map(({ polygon, ...area }) => ({
      ...area,
      polygon: polygon.map((corner) => corner.map((each, axis) => Number((each + drift(polygon, axis)).toFixed(3)))),
    }));
    layout.size = to;
    editor?.then(({ draw }) => draw());
  }

  count();
  return { element, read: () => layout.areas, resize };
}
