// A tournament and its players in a few words.

import pack from "./pack/strings.js";
import t from "./strings.js";

/** An erased name leaves the id. */
export const playerName = (player) => player.name ?? t.unnamed(player.id);

export const progressText = ({ status, round }) => (status === "running" ? t.round(round) : t[status]);

export const roundTitle = (round) =>
  [t.round(round.number), pack.stages[round.stage], round.plan?.title ?? round.mission_title]
    .filter(Boolean)
    .join(" · ");
