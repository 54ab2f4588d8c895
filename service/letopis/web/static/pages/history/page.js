// Who changed what in a tournament, when, and from what. The service supplies the words.

import { fill, h, listOf, setTitle } from "../../core/dom.js";
import { date, time } from "../../core/language.js";
import { coalesced } from "../../core/live.js";
import { connect } from "../../core/session.js";
import { actionButton, field } from "../../parts/forms.js";
import { matches } from "../../parts/search.js";
import { errorText, toast } from "../../parts/states.js";
import t from "./strings.js";

/** @typedef {{ seq: number, time: string, who: string, text: string, particulars: string[] }} Told */

const UNFOLDED_LINES = 5;
const LARGEST_PAGE = 1000;

/**
 * A long list of particulars is folded, and a search shows only its lines that match.
 * @param {Told} entry
 * @param {string} wanted
 */
function passage({ seq, time: when, who, text, particulars }, wanted) {
  const lines = matches(`${who} ${text}`, wanted) ? particulars : particulars.filter((line) => matches(line, wanted));
  if (lines !== particulars && !lines.length) return null;
  const list = listOf("ul.particulars", lines);
  return h(
    "li.passage",
    { id: `entry-${seq}` },
    h("time.quiet", { datetime: when }, time(when)),
    h(
      "div",
      h("p.quiet.small", h("bdi", who), ` · ${t.entry} ${seq}`),
      h("p.told", text),
      lines.length > UNFOLDED_LINES ? h("details", h("summary.small", t.particulars(lines.length)), list) : list,
    ),
  );
}

/**
 * @param {HTMLElement} main
 * @param {{ tournament: string }} parameters
 */
export default async function (main, { tournament: id }) {
  const [api, path] = [connect({ tournament: id }), `/v1/tournaments/${id}`];
  const [days, older] = [h(".stack"), actionButton("button", t.older, () => more().then(draw))];
  /** @type {Told[]} */
  const told = [];
  /** @type {string | null} */
  let after = null;

  async function more(limit = 100) {
    const [from, page] = [after, await api.get(`${path}/history`, { after, limit })];
    if (from !== after) return;
    told.push(...page.items);
    after = page.next;
  }

  function draw() {
    /** @type {Map<string, HTMLElement>} */
    const lists = new Map();
    for (const entry of told) {
      const [day, item] = [date(entry.time), passage(entry, search.value)];
      if (item && !lists.has(day)) lists.set(day, h("ol.list"));
      if (item) lists.get(day)?.append(item);
    }
    const cards = [...lists].map(([day, list]) => h("section.card", h("h2", day), list));
    fill(days, cards.length ? cards : h("p.quiet", { role: "status" }, t.nothingFound));
    older.hidden = !after;
  }

  const find = coalesced(async () => {
    while (after) await more(LARGEST_PAGE);
    draw();
  });
  const oninput = () => find().catch((/** @type {Error} */ error) => toast(errorText(error)));
  const search = h("input", { type: "search", oninput });
  const [{ name, imported }] = await Promise.all([api.get(path), more()]);
  const back = `/tournaments/${id}${api.official && !imported ? "/desk" : ""}`;
  setTitle(`${t.title}: ${name}`);
  draw();
  fill(
    main,
    h(".page-head", h("div", h("p.eyebrow", h("a", { href: back }, name)), h("h1", t.title)), field(t.search, search)),
    h(".stack", days, h(".row", older)),
  );
}
