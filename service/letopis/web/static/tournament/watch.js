// A tournament, kept up to date.

import { coalesced, follow } from "../core/live.js";
import { connectionBadge } from "../parts/states.js";

// In a full hall something changes every second.
const ONLOOKERS_REST_MS = 2000;

/**
 * Calls `draw({tournament, standings, rounds})` once before it settles, and again after every change.
 * Gives the badge of the connection, `refresh()` for a page that has just changed something itself, and `stop()`.
 * An onlooker's page names the one round that it shows by `roundShown(tournament)`, and is drawn less often.
 */
export async function watchTournament(api, id, draw, roundShown = null) {
  const path = `/v1/tournaments/${id}`;

  async function roundsOf(tournament) {
    if (!roundShown) return api.all(`${path}/rounds`);
    if (!tournament.round) return [];
    // Not `/rounds/{number}`, which would be a 404 if the round had just been cancelled.
    return (await api.get(`${path}/rounds`, { after: roundShown(tournament) - 1, limit: 1 })).items;
  }

  const connection = connectionBadge();

  async function load() {
    const tournament = await api.get(path);
    const [standings, rounds] = await Promise.all([api.get(`${path}/standings`), roundsOf(tournament)]);
    await draw({ tournament, standings, rounds });
    connection.element.classList.toggle("over", tournament.status === "finished");
    return tournament.seq;
  }

  const after = await load();
  const refresh = coalesced(load);
  const rest = () => new Promise((resolve) => setTimeout(resolve, ONLOOKERS_REST_MS));
  const refused = (error) => {
    if (error.status !== 401) throw error;
    connection.set(false, error);
  };
  const onChange = () => refresh().then(roundShown && rest, refused);
  const stop = follow(api, `${path}/stream`, { after, onChange, onState: connection.set });
  return { badge: connection.element, refresh, stop };
}
