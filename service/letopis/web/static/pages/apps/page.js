// An organiser's webhooks and tokens.

import { fill, h, setTitle } from "../../core/dom.js";
import { connect } from "../../core/session.js";
import t from "./strings.js";
import { tokenSection } from "./tokens.js";
import { webhookSection } from "./webhooks.js";

/** @param {HTMLElement} main */
export default async function (main) {
  const api = connect();
  const [tournaments, apps] = await Promise.all([
    api.all("/v1/tournaments", { mine: true }),
    api.all("/v1/tokens", { role: "app" }),
  ]);
  const webhooks = await webhookSection(api, tournaments, apps);
  const tokens = await tokenSection(api, tournaments, webhooks.refresh);
  setTitle(t.title);
  fill(main, h(".stack.apps", h("h1", t.title), h("p.lede", t.lede), webhooks.element, tokens));
}
