// What the page of a mission from a file has besides its sheet: what to do with it, and its versions.

import { address } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { date, time } from "../../core/language.js";
import { actionButton } from "../../parts/forms.js";
import { notice } from "../../parts/states.js";
import t from "./strings.js";

/**
 * @typedef {import("../../core/api.js").Api} Api
 * @typedef {import("../../mission-sheet/sheet.js").FileRules} FileRules
 */

/** @type {(api: Api, rules: FileRules) => unknown[]} */
export function fileTools(api, { id, version, kept }) {
  const save = () => api.download(`/v1/missions/${id}/file`, { mission_version: version }, `${id}.toml`);
  const isNewest = version === kept?.newest_version;
  const editor = address("/mission-editor", { from: id, version });
  return [
    h(
      ".row.no-print",
      api.organiser && isNewest && h("a.button.primary", { href: `/games/new?mission=${id}` }, t.play),
      h("button", { type: "button", onclick: () => print() }, t.print),
      kept && api.organiser && h("a.button", { href: editor }, kept.own ? t.edit : t.copy),
      kept && actionButton("button", t.download, save),
      kept?.own && h("span.badge", kept.public ? t.public : t.private),
    ),
    kept &&
      !isNewest &&
      notice("no-print", h("p", t.olderVersion(version), " ", h("a", { href: `/missions/${id}` }, t.toNewest))),
  ];
}

/**
 * An article for each version, the newest first, if there is more than one.
 * @param {Api} api
 * @param {FileRules} rules
 * @param {(id: string, label: null, title: unknown, ...body: unknown[]) => HTMLElement} article
 */
export async function versionArticles(api, { id, kept }, article) {
  if (!kept || kept.newest_version === 1) return [];
  /** @type {{ items: { version: number, title: string, saved_at: string }[] }} */
  const { items } = await api.get(`/v1/missions/${id}/versions`);
  return items.map(({ version, title, saved_at }) =>
    article(
      `version-${version}`,
      null,
      h("a", { href: `/missions/${id}?mission_version=${version}` }, t.version(version)),
      h("p.quiet.small", [title, date(saved_at), time(saved_at)].join(" · ")),
    ),
  );
}
