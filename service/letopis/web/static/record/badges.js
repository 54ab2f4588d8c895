// Where a game or a dispute stands.

import { h } from "../core/dom.js";
import t from "./strings.js";

export const isWaiting = (dispute) => ["open", "appealed"].includes(dispute.status);

export const casePath = (game, dispute) => `/games/${game}/disputes/${dispute}`;

export const disputeBadge = (dispute) =>
  h("span.badge", { class: isWaiting(dispute) && "warn" }, t.disputeStatuses[dispute.status]);

export function gameBadge(game) {
  if (game.outcome?.called_off) return h("span.badge", t.calledOff);
  if (game.provisional) return h("span.badge.warn", t.provisional);
  return h("span.badge", { class: game.status === "playing" && "good" }, t.statuses[game.status]);
}
