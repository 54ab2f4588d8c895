// The ways into a correction by consent. The rest of it loads when it is wanted.

import { h } from "../../core/dom.js";
import { actionButton } from "../../parts/forms.js";
import t from "./strings.js";

/** @import { Game } from "./game.js" */

/**
 * What is still on its way would drop a proposal, so that goes first.
 * @param {Game} game
 * @param {() => void} onOpened
 */
export function putRightButton(game, onOpened = () => {}) {
  const { view, held, online, outbox } = game;
  const open = async () => (await import("../../proposing/draft.js")).putRight(game).then(onOpened);
  const disabled = !online || outbox.letters.length > 0;
  return held.length > 0 && view.status !== "confirmed" && actionButton("button", t.putRight, open, { disabled });
}

/** @param {Game} game */
export function proposalNotice(game) {
  const { view, cast } = game;
  const open = async () => (await import("../../proposing/consent.js")).lookOver(game);
  return h(
    ".notice.warn.stack.tight",
    h("p.small", t.proposes(cast.name(view.proposal.seat)), " ", t.awaitsConsent(cast.names(view.proposal.awaiting))),
    actionButton("button", t.lookItOver, open, { "data-key": "proposal" }),
  );
}
