// The case file: the ruling, the board on either side of it, what it rests on, and the clause.

import { h } from "../../core/dom.js";
import { language, number, time } from "../../core/language.js";
import { boardPicture } from "../../parts/board.js";
import { asJudged, clauseLink, prose, rulingCard, rulingList } from "../../parts/rulings.js";
import { scoreLine, seatTag } from "../../parts/score.js";
import parts from "../../parts/strings.js";
import { casePath } from "../../record/badges.js";
import record from "../../record/strings.js";
import { actionText, actorTag } from "../../record/wording.js";
import t from "./strings.js";

const section = (title, ...children) => h("section.stack.tight", h("h2", title), children);
const listed = (title, rows) => rows.length > 0 && section(title, h("ul.list", rows));

async function figure({ api, view }, label, { game }, query) {
  const board = boardPicture(api, view.id);
  const placed = Object.values(game.board).some((piece) => piece.at);
  await board.show({ ...query, framing: placed ? "close" : "auto" });
  return h("figure.stack.tight", h("figcaption.eyebrow", `${label} · ${scoreLine(game)}`), board.element);
}

function measurementRow(rules, { clause, measurement, margin, text }) {
  const amount = margin !== null && `${number(Math.abs(margin))}${measurement.unit ? "" : "″"}`;
  return h(
    "li.row",
    clauseLink(rules, clause),
    text,
    amount &&
      h("span.badge", { class: measurement.holds ? "good" : "bad" }, (margin < 0 ? t.outside : t.inside)(amount)),
    amount && measurement.tolerance > 0 && h("small.quiet", t.tolerance(`${number(measurement.tolerance)}″`)),
  );
}

function rollRow({ rules, view }, { seat, sides, faces, hit, arrow, source }) {
  const shown = faces
    ? `D${sides}: ${faces.join(", ")}`
    : [hit && t.hit, arrow >= 0 && `${arrow}°`].filter(Boolean).join(" ");
  return h("li.row", seatTag(rules, view, seat), h("strong", shown), h("span.quiet", t.sources[source]));
}

function clauseText({ title, text, readings }) {
  const reading = (each) => h("details", h("summary.small", `${each.id} · ${each.title}`), prose(each.text));
  return [h("h3", title), prose(text), h("div", readings.map(reading))];
}

function precedentRow({ game, id, finding, reason }) {
  return h(
    "li",
    h("a", { href: casePath(game, id) }, record.findings[finding]),
    h("blockquote", reason ?? record.erased),
  );
}

export async function evidence(game, file, photos) {
  const { rules, view } = game;
  const { ruling, action, entry, before, after } = file;
  const [other] = Object.keys(file.clause).filter((code) => code !== language);
  const isRefusal = ruling.verdict === "violated";
  const figures = await Promise.all([
    before && !isRefusal && figure(game, t.before, before, { at: before.game.seq, ruling: ruling.id }),
    figure(game, isRefusal ? t.unchanged : t.after, after, { ruling: ruling.id }),
  ]);
  const submitted = t.submitted(parts.roles[entry.submitter.role].toLowerCase(), time(entry.time));
  return h(
    ".evidence.stack.loose",
    section(
      t.ruling,
      h(
        "p.row",
        action && [actorTag(rules, view, action), h("span", actionText(rules, action, view))],
        h("span.quiet.small", `${record.entry(entry.seq)}, ${submitted}`),
      ),
      rulingCard(rules, asJudged(ruling, file.dispute)),
    ),
    h(".columns", figures, photos),
    listed(
      t.measurements,
      file.measurements.map((each) => measurementRow(rules, each)),
    ),
    listed(
      t.dice,
      file.dice.map((roll) => rollRow(game, roll)),
    ),
    section(
      t.clause,
      h(
        ".card.stack.tight",
        h("p", clauseLink(rules, ruling.clause)),
        clauseText(file.clause[language]),
        h(
          "details",
          { lang: other },
          h("summary.small", t.otherLanguage),
          h(".stack.tight", clauseText(file.clause[other])),
        ),
      ),
    ),
    ruling.causes.length > 0 && section(t.causes, rulingList(rules, ruling.causes)),
    listed(t.precedents, file.precedents.map(precedentRow)),
  );
}
