// Writing a mission: its file on one side, checked as it is typed, and its sheet on the other.

import { ApiError, Mistake, saveFile } from "../../core/api.js";
import { fill, h, setTitle } from "../../core/dom.js";
import { allRules } from "../../core/missions.js";
import { connect } from "../../core/session.js";
import { recall, remember } from "../../core/storage.js";
import { missionSheet } from "../../mission-sheet/sheet.js";
import { actionButton, checkbox, formDialog } from "../../parts/forms.js";
import { errorText, failure, notice } from "../../parts/states.js";
import { keptText, previewOf, startingPoints, TOML } from "./files.js";
import { sourceEditor } from "./source.js";
import t from "./strings.js";

/**
 * @typedef {import("./files.js").FileRules} FileRules
 * @typedef {{ line: number, key: string, message: string }} FileMistake
 * @typedef {{ mistakes: FileMistake[], rules: FileRules, layout: string, definition: object }} Preview
 */

const PAUSE_MS = 400;

/** @param {HTMLElement} main */
export default async function (main) {
  setTitle(t.title);
  const api = connect();
  if (!api.organiser) return fill(main, failure(new ApiError(401), t.needsOrganiser));
  const [examples, missions] = await Promise.all([api.all("/v1/mission-examples"), allRules(api)]);
  const source = sourceEditor(edited);
  const [verdict, saved, sheet] = [h(".verdict", { role: "status" }), h("div"), h(".card.preview")];
  /** `base` is the text as it was last loaded or saved. The draft outlasts a reload and a change of language. */
  let { base, text } = recall("mission draft", { base: examples[0].text, text: examples[0].text });
  let [timer, name] = [0, "mission"];

  function edited() {
    text = source.text();
    remember("mission draft", { base, text });
    fill(saved);
    clearTimeout(timer);
    timer = setTimeout(recheck, PAUSE_MS);
  }

  /** @param {string} other */
  function start(other) {
    const load = () => {
      source.set(other);
      base = source.text();
      edited();
    };
    if (text === base || text === other) load();
    else formDialog(t.unsaved, t.replace, load, h("p", t.unsavedAdvice));
  }

  /** @returns {Promise<Preview>} */
  async function check() {
    const checked = text;
    const preview = await previewOf(api, checked);
    if (checked === text) show(preview);
    return preview;
  }

  const recheck = () => check().catch((error) => fill(verdict, notice("warn", errorText(error))));

  /** The last sound sheet stays in view while a line is half typed. @param {Preview} preview */
  function show({ mistakes, rules, layout }) {
    const row = (/** @type {FileMistake} */ { line, key, message }) =>
      h(
        "li",
        h("button.plain", { type: "button", onclick: () => source.goTo(line) }, t.line(line)),
        h("p", key && [h("code", key), " "], message),
      );
    source.mark(mistakes.map(({ line }) => line));
    fill(verdict, mistakes.length ? h("ul.notice.bad.mistakes", mistakes.map(row)) : notice("good", t.sound));
    name = rules?.id ?? name;
    if (rules) fill(sheet, missionSheet(rules, layout, "h2"));
    else if (!sheet.querySelector(".outdated")) sheet.prepend(h("p.quiet.small.outdated", t.outdated));
  }

  async function sound() {
    const preview = await check();
    if (!preview.mistakes.length) return preview;
    source.goTo(preview.mistakes[0].line);
    throw new Mistake(t.mendFirst);
  }

  async function play() {
    const game = await api.post("/v1/games", { mission: "declared", definition: (await sound()).definition });
    location.assign(`/games/${game.id}/table#token=${game.scorekeeper_token}`);
  }

  async function save() {
    const { id } = (await sound()).rules;
    const { kept, title } = (await allRules(api))[id] ?? {};
    const own = kept?.own ? kept : null;

    /** @param {Record<string, string>} values */
    async function add(values) {
      const added = await api.post("/v1/missions", text, { query: { public: "public" in values }, headers: TOML });
      base = text;
      remember("mission draft", { base, text });
      const links = [
        h("a.button", { href: `/games/new?mission=${id}` }, t.newGame),
        h("a.button", { href: `/missions/${id}` }, t.itsPage),
      ];
      fill(saved, notice("good", h(".stack.tight", h("p", t.saved(added.title, added.version)), h(".row", links))));
    }

    const what = own ? t.nextVersion(title, own.newest_version + 1) : t.firstVersion(id);
    formDialog(t.saveTitle, t.save, add, h("p", what), checkbox("public", t.public, own?.public ?? false));
  }

  const files = Object.values(missions).filter((rules) => rules.kept);
  const buttons = h(
    ".row",
    actionButton("button.primary", t.save, save),
    actionButton("button", t.play, play),
    actionButton("button", t.print, () => sound().then(() => print())),
    actionButton("button", t.download, () => saveFile(new Blob([text], { type: "application/toml" }), `${name}.toml`)),
  );
  source.set(text);
  fill(
    main,
    h(".page-head.no-print", h(".stack.tight", h("h1", t.title), h("p.quiet", t.lede)), buttons),
    h(
      ".workbench",
      h(".stack.no-print.writing", saved, startingPoints(api, examples, files, start), source.element, verdict),
      sheet,
    ),
  );
  const { from, version } = Object.fromEntries(new URLSearchParams(location.search));
  if (from) start(await keptText(api, from, version));
  history.replaceState(null, "", location.pathname);
  return recheck();
}
