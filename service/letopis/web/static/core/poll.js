// Asking again every few seconds. For one small answer that is cheaper than hearing of everything in a full hall.

import { coalesced } from "./live.js";

/**
 * Calls `work` while the page is in view, and at once when it comes back into view or online.
 * `onState` hears whether the service answered, and the error if it refuses for good.
 * Gives the function that asks at once.
 * @param {() => Promise<unknown>} work
 * @param {number} everyMs
 * @param {(online: boolean, refusal?: unknown) => void} onState
 * @returns {() => Promise<void>}
 */
export function poll(work, everyMs, onState = () => {}) {
  let refused = false;
  const ask = coalesced(async () => {
    try {
      await work();
      onState(true);
    } catch (/** @type {any} */ error) {
      if (error.status === undefined) throw error;
      refused = !error.transient;
      onState(false, refused ? error : undefined);
    }
  });
  const askIfSeen = () => document.hidden || refused || ask();
  setInterval(askIfSeen, everyMs);
  for (const event of ["visibilitychange", "online"]) addEventListener(event, askIfSeen);
  return ask;
}
