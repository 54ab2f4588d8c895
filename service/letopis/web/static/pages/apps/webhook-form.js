// The form of a new webhook, and of one that is changed.

import { fill, h } from "../../core/dom.js";
import { LANGUAGES, language } from "../../core/language.js";
import { checkbox, field, formDialog, select } from "../../parts/forms.js";
import { reachField } from "./parts.js";
import t from "./strings.js";

/**
 * @typedef {"cloudevents" | "discord" | "slack" | "telegram"} Format
 * @typedef {import("./parts.js").Reach & { id: string, url: string, format: Format, types: string[], language: string,
 *   status: "active" | "paused" | "suspended", app: string | null, created_at: string }} Webhook
 */

/** @type {Record<string, string[]>} */
const TOPICS = {
  rounds: ["tournament.round_published", "tournament.round_cancelled", "tournament.table_added", "tournament.finished"],
  results: ["game.finished", "game.reopened", "game.corrected"],
  scores: ["game.scored"],
  disputes: ["dispute.opened", "dispute.appealed", "dispute.withdrawn", "dispute.decided"],
  players: ["tournament.players_changed", "tournament.sign_ups_changed"],
  clock: ["tournament.clock_changed"],
};
const NEW = { url: "", format: "discord", types: [...TOPICS.rounds, ...TOPICS.results], language };
const CHATS = {
  discord: /^https:\/\/(\w+\.)?discord(app)?\.com\//,
  slack: /^https:\/\/hooks\.slack\.com\//,
  telegram: /^https:\/\/api\.telegram\.org\//,
};

/** The groups of topics that a webhook is sent, in whole or in part. @param {{ types: string[] }} webhook */
export const groupsOf = ({ types }) =>
  Object.keys(TOPICS).filter((group) => TOPICS[group].some((topic) => types.includes(topic)));

/**
 * @param {string} title
 * @param {Webhook | null} old
 * @param {import("./parts.js").Tournament[]} tournaments
 * @param {(request: object) => Promise<unknown>} save
 */
export function webhookForm(title, old, tournaments, save) {
  const shown = old ?? NEW;
  const hint = h("span");
  const explain = () => fill(hint, t.addresses[format.value]);
  const format = select("format", Object.entries(t.formats), shown.format, { onchange: explain });
  function recognise() {
    format.value = Object.entries(CHATS).find(([, address]) => address.test(url.value))?.[0] ?? format.value;
    explain();
  }
  const url = h("input", {
    name: "url",
    type: "url",
    value: shown.url,
    required: true,
    autocomplete: "off",
    oninput: recognise,
  });
  const groups = Object.keys(TOPICS);
  const wasTicked = (/** @type {string} */ group) => groupsOf(shown).includes(group);

  /** Topics that were chosen through the API stay, unless their box is touched. @param {Record<string, string>} values */
  function submit(values) {
    const touched = groups.filter((group) => wasTicked(group) !== Boolean(values[group]));
    const kept = shown.types.filter((topic) => !touched.some((group) => TOPICS[group].includes(topic)));
    const types = [...kept, ...touched.flatMap((group) => (values[group] ? TOPICS[group] : []))];
    const reach = values.tournament && { tournament: values.tournament };
    return save({ url: values.url, format: values.format, language: values.language, types, ...(reach || {}) });
  }
  explain();
  formDialog(
    title,
    t.save,
    submit,
    field(t.format, format),
    field(t.address, url, hint),
    !old && reachField(tournaments),
    h(
      "fieldset",
      h("legend", t.tellOf),
      groups.map((group) => checkbox(group, t.topics[group], wasTicked(group))),
      h("p.quiet.small", t.topicsHint),
    ),
    field(t.language, select("language", Object.entries(LANGUAGES), shown.language)),
  );
}
