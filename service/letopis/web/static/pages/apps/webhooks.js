// The list of webhooks, and what can be done to each.

import { fill, h } from "../../core/dom.js";
import { date, time } from "../../core/language.js";
import { actionButton, dialog, formDialog } from "../../parts/forms.js";
import { emptyState, notice } from "../../parts/states.js";
import { particulars, reachOf, showSecret } from "./parts.js";
import t from "./strings.js";
import { groupsOf, webhookForm } from "./webhook-form.js";

/** @import { Api, Tournament } from "./parts.js" */
/** @import { Webhook } from "./webhook-form.js" */
/** @typedef {{ time: string, status: number | null, error: string | null }} Attempt */

const TONES = { active: "good", paused: "warn", suspended: "bad" };
const LOGGED = 30;

/** @param {Attempt} attempt */
const outcomeOf = ({ status, error }) => (!error ? t.arrived : status ? t.refused(status) : t.unanswered(error));

/** @param {Api} api @param {string} path @param {string} title */
async function openLog(api, path, title) {
  const { items } = await api.get(`${path}/deliveries`, { limit: LOGGED });
  /** @param {{ id: number, type: string, attempts: Attempt[] }} delivery */
  function row({ id, type, attempts }) {
    const last = attempts.at(-1);
    const again = async () => {
      await api.post(`${path}/deliveries/${id}/redeliver`);
      fill(state, t.queued);
    };
    const state = particulars(last && `${date(last.time)}, ${time(last.time)}`, last ? outcomeOf(last) : t.queued);
    return h(
      "li.row.spread",
      h(".about", h("p", h("code", type)), state),
      actionButton("button.plain", t.again, again),
    );
  }
  dialog(title, items.length ? h("ul.list", items.map(row)) : h("p.quiet", t.nothingSent));
}

/** @param {Api} api @param {Tournament[]} tournaments @param {{ id: string, name: string | null }[]} apps */
export async function webhookSection(api, tournaments, apps) {
  const list = h("div");

  async function refresh() {
    /** @type {Webhook[]} */
    const webhooks = await api.all("/v1/webhooks");
    webhooks.sort((one, other) => other.created_at.localeCompare(one.created_at));
    fill(list, webhooks.length ? h("ul.list", webhooks.map(row)) : emptyState(...t.noWebhooks));
  }

  function add() {
    webhookForm(t.addWebhook, null, tournaments, async (request) => {
      const { format, secret } = await api.post("/v1/webhooks", request);
      await refresh();
      if (format === "cloudevents") showSecret(t.secret, secret);
    });
  }

  /** Of a chat's address only the host is shown, since the rest is its password. @param {Webhook} webhook */
  function row(webhook) {
    const { id, status, format, app } = webhook;
    const [path, result] = [`/v1/webhooks/${id}`, h("div", { role: "status" })];
    const address = webhook.url.split(/[?#]/)[0].split("/").slice(2).filter(Boolean);
    const host = format === "cloudevents" ? address.join("/") : address[0];
    api.get(`${path}/deliveries`, { status: "pending", limit: LOGGED }).then(warn, () => {});
    /** @param {{ items: { attempts: Attempt[] }[] }} waiting */
    function warn({ items }) {
      const failed = items.flatMap(({ attempts }) => attempts.slice(-1)).find(({ error }) => error);
      if (failed) fill(result, notice("warn", outcomeOf(failed)));
    }
    /** @param {string} key @param {string} label @param {() => unknown} work */
    const button = (key, label, work) => actionButton("button", label, work, { "data-key": `${key} ${id}` });
    /** @param {object} changes */
    const change = (changes) => api.patch(path, changes).then(refresh);
    async function ping() {
      fill(result, h("p.quiet", t.sending));
      const attempt = await api.post(`${path}/pings`).finally(() => fill(result));
      fill(result, notice(attempt.error ? "bad" : "good", outcomeOf(attempt)));
    }
    const rotate = async () => showSecret(t.secret, (await api.post(`${path}/secrets`)).secret);
    const remove = () => api.delete(path).then(refresh);
    return h(
      "li.stack.tight",
      h(
        "p",
        h("strong", t.formats[format]),
        " ",
        h("bdi", host),
        " ",
        h(`span.badge.${TONES[status]}`, t.statuses[status]),
      ),
      particulars(reachOf(webhook, tournaments), app && t.ofApp(apps.find((token) => token.id === app)?.name ?? "")),
      particulars(...groupsOf(webhook).map((group) => t.topics[group])),
      status === "suspended" && h("p.small", t.suspended),
      h(
        ".row",
        button("ping", t.test, ping),
        button("log", t.log, () => openLog(api, path, host)),
        button("edit", t.edit, () => webhookForm(t.edit, webhook, tournaments, change)),
        button("pause", status === "active" ? t.pause : t.resume, () => change({ paused: status === "active" })),
        format === "cloudevents" &&
          button("secret", t.newSecret, () => formDialog(t.newSecret, t.newSecret, rotate, h("p", t.overlap))),
        button("delete", t.remove, () => formDialog(host, t.remove, remove, h("p", t.removeWarning))),
      ),
      result,
    );
  }

  await refresh();
  const head = h(".row.spread", h("h2", t.webhooks), h("button.primary", { onclick: add }, t.addWebhook));
  return { element: h("section.card.stack", head, list), refresh };
}
