import { ApiError } from "../../core/api.js";
import { fill, h, setTitle } from "../../core/dom.js";
import { number } from "../../core/language.js";
import { connect } from "../../core/session.js";
import { importer, understoodTable } from "../../importing/importer.js";
import { decimalIn, decimalInput } from "../../parts/decimal.js";
import { checkbox, field, select } from "../../parts/forms.js";
import { failure } from "../../parts/states.js";
import words from "../../tournament/strings.js";
import t from "./strings.js";

const USUAL_POINTS = { win: 3, draw: 1, loss: 0 };

/** @param {HTMLElement} main */
export default function (main) {
  const api = connect();
  setTitle(t.title);
  if (!api.organiser) return fill(main, failure(new ApiError(401), t.organisersOnly));
  const path = "/v1/tournaments/import";
  const name = h("input", { maxlength: 200, placeholder: t.unnamed, autocomplete: "off" });
  const source = select("points", Object.entries(words.pointSources));
  /** @type {[string, HTMLInputElement][]} */
  const awards = Object.entries(USUAL_POINTS).map(([result, value]) => [result, decimalInput(value)]);
  const visibility = checkbox("public", t.public);

  const query = () => ({
    name: name.value.trim() || t.unnamed,
    public: visibility.control.checked,
    points: source.value,
    ...Object.fromEntries(awards.map(([result, input]) => [result, decimalIn(input) ?? 0])),
  });

  const form = importer({
    api,
    path,
    query,
    paste: t.paste,
    settings: [
      h(".columns", field(t.name, name), field(words.pointsFrom, source)),
      h(
        ".import-fields",
        awards.map(([result, input]) => field(words.awards[result], input)),
      ),
      visibility,
    ],
    understood,
    confirmLabel: t.confirm,
    // The name may have been typed since the preview was drawn.
    confirm: async (file, previewed) => {
      const { id } = await api.post(path, file, { query: { ...previewed, name: query().name } });
      location.assign(`/tournaments/${id}`);
    },
  });
  return fill(main, h(".page-head", h("h1", t.title)), h(".card", form));
}

/** @param {Record<string, any>} preview */
function understood({ results, standings, round }) {
  const seat = (/** @type {any} */ { round, table, player, score, result, place }) => [
    round,
    table ?? "—",
    player.name,
    score === null ? "—" : number(score),
    result === "place" ? t.place(place) : t.results[result],
  ];
  const standing = (/** @type {any} */ { rank, player, club, points }) => [rank, player.name, club, number(points)];
  return [
    understoodTable(t.firstRows, t.seatHeadings, results.map(seat)),
    understoodTable(t.standings(standings.length, round), t.standingHeadings, standings.map(standing)),
  ];
}
