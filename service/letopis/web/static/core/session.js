// The tokens that this browser holds. A phone may be a player's at one table and a judge's for the event,
// so it keeps one official's token for each game or tournament, and one for each seat or player, and a page asks for the side that it serves.

import { forgetSeen, lastSeen } from "../offline/last-seen.js";
import { Api, ApiError, isOfficial } from "./api.js";
import { colourSeats } from "./colours.js";
import { recall, remember } from "./storage.js";

export const heldTokens = () => recall("tokens", []);

const onlyReads = (token) => token.role === "app";
const sideOf = (token) => (isOfficial(token) ? "official" : [token.role, token.seat, token.player].join());
const scopeOf = (token) => `${sideOf(token)} ${token.game ?? token.tournament}`;

/** A tab keeps to the token that it last went by, whatever link another tab opens. */
const keepTo = (token) => remember("tab", token.id, "sessionStorage");

export async function signIn(secret) {
  // `fetch` throws on such a header, which would read as a lost connection.
  if (!/^[ -~]+$/.test(secret)) throw new ApiError(401);
  const known = heldTokens().find((held) => held.secret === secret);
  const read = new Api({ secret }).get("/v1/tokens/self");
  // A link that has been opened before opens with no connection too.
  const token = { ...(await read.catch((error) => (known && error.transient ? known : Promise.reject(error)))), secret };
  remember("tokens", [token, ...heldTokens().filter((held) => scopeOf(held) !== scopeOf(token))]);
  keepTo(token);
  return token;
}

export function signOut(token) {
  const others = heldTokens().filter((held) => held.secret !== token.secret);
  remember("tokens", others);
  forgetSeen(token.id);
}

export const apiOf = (token) => new Api(token ?? null, () => token && signOut(token));

/** The held tokens that `fit`, newest first, with those of `side` ("player" or "official") before the rest. */
function candidates(side, fit) {
  const astray = (token) => isOfficial(token) !== (side === "official");
  const foreign = (token) => recall("tab", null, "sessionStorage") !== token.id;
  return heldTokens()
    .filter(fit)
    .sort((one, other) => onlyReads(one) - onlyReads(other) || astray(one) - astray(other) || foreign(one) - foreign(other));
}

/** The API with a token that reaches the tournament, or everything; else with none. */
export function connect({ tournament = null } = {}, side = "official") {
  return apiOf(candidates(side, (token) => !token.game && [null, tournament].includes(token.tournament))[0]);
}

/** The game's view, and the API with a token that reaches it; else with none. */
export async function connectToGame(id, side) {
  const connection = await readGame(id, side);
  if (connection.api.token) keepTo(connection.api.token);
  colourSeats(connection.view.seats.map(({ seat }) => seat));
  return connection;
}

/** The game as it was last `seen` by the token that `connectToGame` would take, and that token's API; or null. */
export function connectToSeen(id, side) {
  const tokens = candidates(side, (held) => [null, id].includes(held.game));
  const token = tokens[0]?.game ? tokens[0] : tokens.find((held) => lastSeen(id, held.id));
  const seen = lastSeen(id, token?.id ?? null);
  if (seen) colourSeats(seen.view.seats.map(({ seat }) => seat));
  return seen && { api: apiOf(token), seen };
}

async function readGame(id, side) {
  const path = `/v1/games/${id}`;
  for (const token of candidates(side, (held) => [null, id].includes(held.game))) {
    const api = apiOf(token);
    try {
      const view = await api.get(path);
      if (token.game || [null, view.tournament].includes(token.tournament)) return { api, view };
    } catch (error) {
      if (error.transient) throw error;
    }
  }
  const api = new Api();
  return { api, view: await api.get(path) };
}
