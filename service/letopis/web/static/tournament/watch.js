// A tournament, kept up to date.

import { coalesced, follow } from "../core/live.js";
import { connectionBadge } from "../parts/states.js";

/**
 * Calls `draw({tournament, standings, rounds})` once before it settles, and again after every change.
 * Gives the badge of the connection, `refresh()` for a page that has just changed something itself, and `stop()`.
 */
export function watchTournament(api, id, draw) {
  const path = `/v1/tournaments/${id}`;
  return watch(api, path, async () => {
    const tournament = await api.get(path);
    const [standings, rounds] = await Promise.all([api.get(`${path}/standings`), api.all(`${path}/rounds`)]);
    await draw({ tournament, standings, rounds });
    return tournament;
  });
}

/** The same for an onlooker. `draw` gets the overview that `query()` asks for, and the `clock` if it has changed. */
export function watchOverview(api, id, draw, query = () => ({})) {
  const path = `/v1/tournaments/${id}`;
  let clockSetAt = null;
  return watch(api, path, async () => {
    const overview = await api.get(`${path}/overview`, query());
    const clock = overview.clock_set_at !== clockSetAt && (await api.get(`${path}/clock`));
    await draw({ ...overview, clock });
    clockSetAt = overview.clock_set_at;
    return overview.tournament;
  });
}

async function watch(api, path, redraw) {
  const connection = connectionBadge();

  async function load() {
    const { seq, status } = await redraw();
    connection.element.classList.toggle("over", status === "finished");
    return seq;
  }

  const after = await load();
  const refresh = coalesced(load);
  const refused = (error) => {
    if (error.status !== 401) throw error;
    connection.set(false, error);
  };
  const onChange = () => refresh().catch(refused);
  const stop = follow(api, `${path}/stream`, { after, onChange, onState: connection.set });
  return { badge: connection.element, refresh, stop };
}
