// Every action, or every action of one model or unit.

import { h } from "../../core/dom.js";
import { apiOf, heldTokens } from "../../core/session.js";
import { closeThen } from "../../parts/closing.js";
import { actionButton, dialog } from "../../parts/forms.js";
import { saveButton } from "../../record/saving.js";
import { compose } from "./composer.js";
import { press } from "./entering.js";
import { JUDGES, endings, offered, openings } from "./offers.js";
import { putRightButton } from "./proposals.js";
import t from "./strings.js";

/** Dice can be noted with no connection, ahead of the referee's asking for them. */
const DICE = ["roll", "scatter"];

/** What is seldom wanted loads when it is, so that the page stays light. */
function aboutTheGame(game, close) {
  const { rules, view, online } = game;
  const tool = (label, open) => actionButton("button", label, () => open().then(close), { disabled: !online });
  const rolls = game.held.length > 0 && !view.outcome;
  const tools = [
    rolls && tool(game.cast.word("roll_dice"), async () => (await import("./dice.js")).openDice(game)),
    !view.imported && tool(t.addPhoto, async () => (await import("../../photos/adding.js")).openCamera(game)),
    putRightButton(game, close),
    saveButton("button", game.api, view.id),
    rules.takes_roster && tool(t.armies, async () => (await import("../../roster/armies.js")).openArmies(game)),
    heldTokens().some((token) => apiOf(token).organiser) && h("a.button", { href: `/games/${view.id}/links` }, t.links),
  ];
  return h("section.stack.tight", h("h3", t.theGame), h(".menu", tools));
}

export function openMenu(game, figure = null) {
  const { cast, rules, held, behind } = game;
  const subject = figure && { [cast.units.length ? "unit" : "model"]: figure };
  const concerns = (type) => !subject || Object.keys(subject)[0] in game.schemas[type].properties;
  const plays = held.length ? rules.actions.filter(concerns) : [];
  const isOpen = (type) => behind || openings(game, type, subject ?? {}).length > 0;
  const open = [...new Set([...offered(game), ...plays])].filter((type) => plays.includes(type) && isOpen(type));
  const closed = plays.filter((type) => !open.includes(type));

  const choose = (type) => (subject && open.includes(type) ? press : compose)(game, type, subject ?? {});
  const button = (type) => h("button", { value: type, onclick: closeThen(() => choose(type)) }, cast.word(type));
  const buttons = (types) => h(".menu", types.map(button));
  const section = (title, types) => types.length > 0 && h("section.stack.tight", h("h3", title), buttons(types));
  const general = !subject && held.length > 0;
  const sheet = dialog(
    figure ? cast.name(figure) : t.allActions,
    section(behind ? t.play : t.openNow, [
      ...open,
      ...(general && rules.has_board ? ["set_board"] : []),
      ...(general && behind ? DICE : []),
    ]),
    closed.length > 0 &&
      h(
        "details",
        h("summary", t.notOpenNow),
        h(".stack.tight", h("p.quiet.small", t.notOpen[game.view.mode]), buttons(closed)),
      ),
    !subject && aboutTheGame(game, () => sheet.close()),
    !subject && section(t.endTheGame, endings(game)),
    !subject && game.api.official && !game.view.imported && section(t.asAJudge, JUDGES),
  );
}
