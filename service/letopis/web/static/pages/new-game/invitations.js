// The links into a new game: one for a shared phone, and one for each seat.

import { h } from "../../core/dom.js";
import { linkField } from "../../parts/forms.js";
import { localWarning, qrCode } from "../../parts/qr.js";
import { matchName, seatName, seatTag } from "../../parts/score.js";
import t from "./strings.js";

export function invitations(rules, game) {
  function card(title, name, advice, token, seat = null) {
    if (!token) return null;
    const link = `/games/${game.id}/table#token=${encodeURIComponent(token)}`;
    return h(
      "section.card.stack.invitation",
      { "data-seat": seat, "aria-label": name },
      h(".stack.tight", h("h2", title), h("p.quiet.small", advice)),
      qrCode(link, t.codeFor(name)),
      h(".no-print", linkField(t.link, link)),
      h(seat ? "a.button.no-print" : "a.button.primary.no-print", { href: link }, t.openHere),
    );
  }

  const seatCard = ({ seat }) =>
    card(seatTag(rules, game, seat), seatName(rules, game, seat), t.seatAdvice, game.tokens[seat], seat);
  return h(
    ".stack",
    h("header", h("p.eyebrow", game.title ?? rules.title), h("h1", matchName(rules, game))),
    h("p.lede", t.scan),
    localWarning(),
    h(".invitations", card(t.shared, t.shared, t.sharedAdvice, game.scorekeeper_token), game.seats.map(seatCard)),
    h(
      ".row.no-print",
      h("button", { onclick: () => print() }, t.print),
      h("a.button", { href: `/games/${game.id}` }, t.watch),
    ),
  );
}
