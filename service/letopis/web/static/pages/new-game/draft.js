// What has been entered in the form. It is kept with this step of the browser's history, for Back and for a reload.

/**
 * @typedef {{ title: string, roster: import("../../roster/shape.js").Roster }} Brought
 * @typedef {object} Draft
 * @property {string | null} mission
 * @property {Record<string, string>} values The form's named controls.
 * @property {Record<string, string>} names By seat.
 * @property {Record<string, Record<string, Brought>>} rosters By the `$id` of their schema, and then by seat.
 * @property {Record<string, object>} options By mission.
 * @property {Record<string, number>} revisions By mission, where an older one is chosen.
 * @property {Record<string, object[]>} terrain By mission.
 */

/** A link to the page starts afresh, even if it is followed from the page itself. @returns {Draft} */
export function openDraft() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const mission = new URLSearchParams(location.search).get("mission");
  const empty = { mission, values: {}, names: {}, rosters: {}, options: {}, revisions: {}, terrain: {} };
  return { ...empty, ...(arrival?.type !== "navigate" && history.state?.draft) };
}

/** @param {Draft} draft */
export const keepDraft = (draft) => history.replaceState({ draft }, "");
