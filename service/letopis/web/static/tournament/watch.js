// A tournament, kept up to date.

import { coalesced, follow } from "../core/live.js";
import { connectionBadge } from "../parts/states.js";

/**
 * Calls `draw({tournament, standings, rounds})` once before it settles, and again after every change.
 * Gives the badge of the connection, and `refresh()` for a page that has just changed something itself.
 */
export async function watchTournament(api, id, draw) {
  const path = `/v1/tournaments/${id}`;

  async function load() {
    const tournament = await api.get(path);
    const [standings, rounds] = await Promise.all([api.get(`${path}/standings`), api.all(`${path}/rounds`)]);
    await draw({ tournament, standings, rounds });
    return tournament.seq;
  }

  const after = await load();
  const [connection, refresh] = [connectionBadge(), coalesced(load)];
  follow(api, `${path}/stream`, { after, onChange: refresh, onState: connection.set });
  return { badge: connection.element, refresh };
}
