// The tokens of one role at a time: a club has thousands of seats' tokens, and few of any other.

import { fill, h } from "../../core/dom.js";
import { date } from "../../core/language.js";
import { actionButton, field, formDialog, linkField, select } from "../../parts/forms.js";
import { errorText, toast } from "../../parts/states.js";
import { particulars, reachField, reachOf, showSecret } from "./parts.js";
import t from "./strings.js";

/** @import { Api, Reach, Tournament } from "./parts.js" */
/**
 * @typedef {Reach & { id: string, role: string, name: string | null, seat: string | null, player: string | null,
 *   created_at: string, expires_at: string | null, revoked_at: string | null }} Token
 */

const PAGE = 200;

/** @param {Token} token */
const lapseOf = ({ revoked_at, expires_at }) =>
  (revoked_at && t.revoked) || (expires_at && new Date(expires_at) <= new Date() && t.expired);

/** @param {Api} api @param {Tournament[]} tournaments @param {() => Promise<void>} onRevoked */
export async function tokenSection(api, tournaments, onRevoked) {
  const issuable = ["app", "judge", ...(api.token.role === "admin" ? ["organiser"] : [])];
  const choices = (/** @type {string[]} */ roles) => roles.map((role) => [role, t.roles[role]]);
  const onchange = () => load().catch((error) => toast(errorText(error)));
  const role = select("shown", choices(Object.keys(t.roles)), "app", { onchange });
  const list = h(".stack");

  /** @param {Token[]} earlier @param {string | null} after */
  async function load(earlier = [], after = null) {
    const wanted = role.value;
    const { items, next } = await api.get("/v1/tokens", { role: wanted, after, limit: PAGE });
    if (wanted !== role.value) return;
    /** @type {Token[]} */
    const tokens = [...earlier, ...items];
    tokens.sort(
      (one, other) => Number(!lapseOf(other)) - Number(!lapseOf(one)) || other.created_at.localeCompare(one.created_at),
    );
    fill(
      list,
      tokens.length ? h("ul.list", tokens.map(row)) : h("p.quiet", t.noTokens),
      next && actionButton("button.plain", t.more, () => load(tokens, next)),
    );
  }

  /** @param {Token} token */
  function row(token) {
    const [name, lapse] = [token.name ?? token.player ?? token.seat ?? t.unnamed, lapseOf(token)];
    async function revoke() {
      await api.delete(`/v1/tokens/${token.id}`);
      await Promise.all([load(), onRevoked()]);
    }
    const warning = token.id === api.token.id ? t.revokeOwn : t.revokeWarning;
    const until = !lapse && token.expires_at && t.until(date(token.expires_at));
    return h(
      "li.row.spread",
      h(
        ".about",
        h("p", h("bdi", name)),
        particulars(reachOf(token, tournaments), t.made(date(token.created_at)), until),
      ),
      lapse
        ? h("span.badge", lapse)
        : h("button", { onclick: () => formDialog(name, t.revoke, revoke, h("p", warning)) }, t.revoke),
    );
  }

  /** @param {Record<string, string>} values */
  async function issue(values) {
    const expires_at = values.until ? new Date(`${values.until}T23:59:59`).toISOString() : null;
    const request = { role: values.role, name: values.name, tournament: values.tournament || null, expires_at };
    const { token } = await api.post("/v1/tokens", request);
    role.value = values.role;
    await load();
    const page = values.role === "judge" ? "/judge" : "/";
    showSecret(t.token, token, values.role !== "app" && linkField(t.link, `${page}#token=${token}`));
  }

  function openIssuing() {
    const reach = reachField(tournaments);
    const fit = () => Object.assign(reach.querySelector("select"), { disabled: kind.value === "organiser" });
    const kind = select("role", choices(issuable), "app", { onchange: fit });
    formDialog(
      t.issue,
      t.issue,
      issue,
      field(t.name, h("input", { name: "name", required: true, maxlength: 200, autocomplete: "off" })),
      field(t.role, kind, t.roleHint),
      reach,
      field(t.lastDay, h("input", { name: "until", type: "date" }), t.lastDayHint),
    );
  }

  await load();
  const head = h(".row.spread", h("h2", t.tokens), h("button.primary", { onclick: openIssuing }, t.issue));
  return h("section.card.stack", head, field(t.show, role), list);
}
