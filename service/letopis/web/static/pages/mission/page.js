import { fill, h, setTitle } from "../../core/dom.js";
import { rulesOf, rulesOfGame } from "../../core/missions.js";
import { connect, connectToGame } from "../../core/session.js";
import { missionSheet } from "../../mission-sheet/sheet.js";
import { field } from "../../parts/forms.js";
import { prose } from "../../parts/rulings.js";
import { matches } from "../../parts/search.js";
import { emptyState } from "../../parts/states.js";
import { fairnessChapter } from "./fairness.js";
import { fileTools, versionArticles } from "./file.js";
import { revisionArticles, revisionNotice } from "./revisions.js";
import t from "./strings.js";

function article(id, label, title, ...body) {
  const mark = label ? h("a.clause", { href: `#${id}` }, label) : h("span");
  return h("article.provision", { id }, mark, h(".stack.tight", h("h3", title), body));
}

function optionLinks(rules, reading) {
  const link = (option) => h("p.small", `${t.option}: `, h("a", { href: `#${option.id}` }, option.title));
  return rules.options.filter((option) => option.reading === reading.id).map(link);
}

function clauseArticle(rules, clause) {
  const gloss = (reading) =>
    h(
      "details.gloss",
      h("summary", `${t.reading} ${reading.id}: ${reading.title}`),
      h(".stack.tight", prose(reading.text), optionLinks(rules, reading)),
    );
  return article(clause.id, clause.id, clause.title, prose(clause.text), h("div", clause.readings.map(gloss)));
}

function optionArticle(option) {
  const choice = ({ value, text }) =>
    h("li", h("code", `${value}`), " ", text, " ", value === option.default && h("span.badge", t.usual));
  return article(
    option.id,
    null,
    [option.title, " ", h("code", option.id)],
    prose(option.text),
    h("ul.choices", option.values.map(choice)),
    option.reading && h("p.small", h("a", { href: `#${option.reading}` }, `${t.reading} ${option.reading}`)),
  );
}

/** Pairs of a heading and its articles. */
function chapters(rules, versions) {
  const sections = new Map();
  for (const clause of [...rules.clauses, ...rules.base_clauses]) {
    sections.set(clause.section, [...(sections.get(clause.section) ?? []), clauseArticle(rules, clause)]);
  }
  const reading = (each) => article(each.id, each.id, each.title, prose(each.text), optionLinks(rules, each));
  return [
    [t.versions, versions],
    ...sections,
    [t.readings, rules.readings.map(reading)],
    [t.options, rules.options.map(optionArticle)],
    [t.revisions, revisionArticles(rules, article)],
  ].filter(([, articles]) => articles.length);
}

function search(sections, query) {
  for (const section of sections) {
    const articles = [...section.querySelectorAll("article")];
    for (const each of articles) each.hidden = !matches(each.textContent, query);
    section.hidden = articles.every((each) => each.hidden);
  }
  return sections.some((section) => !section.hidden);
}

export default async function (main, { mission }) {
  const { game, ...query } = Object.fromEntries(new URLSearchParams(location.search));
  const api = game ? (await connectToGame(game, "player")).api : connect({ tournament: query.tournament ?? null });
  const rules = await (game ? rulesOfGame(api, game) : rulesOf(mission, query, api));
  const layout = game
    ? [`/v1/games/${game}/board.svg`, { at: 1, framing: "table", captions: false }]
    : [`/v1/missions/${mission}/layout.svg`, query];
  const sheet = rules.sheet && missionSheet(rules, await api.text(...layout));
  const parts = chapters(sheet ? { ...rules, clauses: [], options: [] } : rules, await versionArticles(api, rules, article));
  if (!game) parts.push(fairnessChapter(api, rules));
  const sections = parts.map(([title, articles], index) =>
    h("section", { id: `part-${index + 1}`, class: sheet && "no-print" }, h("h2", title), articles),
  );
  const links = parts.map(([title], index) => h("li", h("a", { href: `#${sections[index].id}` }, title)));
  const nothing = h("div");
  const finder = h("input", { type: "search", oninput: filter });

  function filter() {
    fill(nothing, !search(sheet ? [sheet, ...sections] : sections, finder.value) && emptyState(...t.nothing));
  }

  // The browser looked for the anchor before it was drawn, and a search may have hidden it since.
  function reveal() {
    const target = document.getElementById(location.hash.slice(1));
    finder.value = "";
    filter();
    main.querySelector(".cited")?.classList.remove("cited");
    if (target?.matches("article")) {
      target.classList.add("cited");
      for (const gloss of target.querySelectorAll("details")) gloss.open = true;
    }
    target?.scrollIntoView();
  }

  setTitle(rules.title);
  fill(
    main,
    !sheet &&
      h(
        ".page-head",
        h(".stack.tight", h("p.eyebrow", rules.base_game), h("h1", rules.title), h("p.lede", rules.summary)),
        !game && h("a.button.no-print", { href: `#${sections.at(-1).id}` }, parts.at(-1)[0]),
      ),
    h(
      ".rulebook",
      h(
        "nav.no-print",
        { "aria-label": t.contents },
        field(t.search, finder),
        h("details", { open: matchMedia("(min-width: 56.01rem)").matches }, h("summary", t.contents), h("ol", links)),
      ),
      h(".stack.loose", sheet && fileTools(api, rules), revisionNotice(rules, game), sheet, sections, nothing),
    ),
  );
  addEventListener("hashchange", reveal);
  reveal();
}
