// The form that declares a game.

import { Mistake } from "../../core/api.js";
import { colourSeats } from "../../core/colours.js";
import { fill, h, sentence } from "../../core/dom.js";
import { checkbox, field, form, select } from "../../parts/forms.js";
import { houseRules } from "../../parts/house-rules.js";
import { errorText, notice } from "../../parts/states.js";
import t from "./strings.js";

const TABLES = [
  [72, 48],
  [60, 44],
  [48, 48],
  [48, 36],
  [36, 36],
];

export function setupForm(api, missions, start) {
  const seats = h(".columns");
  const options = h(".stack");
  // A name outlasts a change of mission, but a roster may be for another game.
  const names = {};
  const count = select(null, [], null, { onchange: seatPlayers });
  const countField = field(t.seatCount, count);
  const size = ([width, depth]) => [JSON.stringify({ width, depth }), `${width}″ × ${depth}″`];
  const tableField = field(t.table, select("size", [["", t.usualTable], ...TABLES.map(size)]));
  let rules, rosters, house, cards;

  const seated = () => rules.seats.slice(0, Number(count.value));

  function seatPlayers() {
    fill(seats, cards.slice(0, seated().length));
  }

  function choose(chosen) {
    [rules, rosters, house] = [chosen, {}, houseRules(chosen)];
    cards = rules.seats.map((seat) => seatCard(api, rules, seat, names, rosters));
    const counts = rules.seats.map((_, index) => index + 1).slice(rules.fewest_seats - 1);
    fill(
      count,
      counts.map((each) => h("option", each)),
    );
    countField.hidden = counts.length === 1;
    tableField.hidden = !rules.has_board;
    colourSeats(rules.seats);
    seatPlayers();
    fill(options, house.fields);
  }

  async function submit(values) {
    const roster = (seat) =>
      rosters[seat]?.catch(() => {
        throw new Mistake(t.rosterInTheWay(sentence(rules.term(seat))));
      });
    const entrant = async (seat) => ({ seat, player: names[seat]?.trim() || null, roster: await roster(seat) });
    await start({
      mission: rules.id,
      seats: await Promise.all(seated().map(entrant)),
      options: house.read(),
      table: rules.has_board && values.size ? JSON.parse(values.size) : undefined,
      mode: values.mode,
      dice: values.dice,
      public: "public" in values,
    });
  }

  const missionCard = (each, index) =>
    h(
      "label.card.mission",
      h("input", { type: "radio", name: "mission", checked: index === 0, onchange: () => choose(each) }),
      h("span", h("strong", each.title), h("span.quiet.small", each.base_game)),
    );
  choose(Object.values(missions)[0]);
  return form(
    t.start,
    submit,
    h("fieldset", h("legend", t.mission), h(".columns", Object.values(missions).map(missionCard))),
    countField,
    seats,
    h(
      ".columns",
      field(t.mode, select("mode", Object.entries(t.modes)), t.modeHint),
      field(t.dice, select("dice", Object.entries(t.diceModes))),
      tableField,
    ),
    checkbox("public", t.public),
    h("details", h("summary", t.houseRules), options),
  );
}

/** The service gives its reason in English, after the name of the request's field. */
function whyUnread(file, rules, error) {
  if (error.transient || error.status === 401 || !error.detail) return errorText(error);
  const reason = sentence(error.detail.replace(/^(file|mission): /, ""));
  return [h("p", t.rosterUnread(file.name, rules.base_game)), h("p.quiet", { lang: "en" }, reason)];
}

/** `rosters[seat]` is the promise of its roster, so that a file which could not be read stops the game's start. */
function seatCard(api, rules, seat, names, rosters) {
  const report = h(".roster.small", { role: "status" });
  const file = h("input.visually-hidden", { type: "file", onchange: read });
  const stock = () => {
    delete rosters[seat];
    fill(report, h("p.quiet", t.stockRoster));
  };
  const back = h("button.plain", { type: "button", "aria-label": t.useStock, title: t.useStock, onclick: stock }, "✕");

  async function read() {
    const [chosen] = file.files;
    if (!chosen) return null;
    fill(report, h("p.quiet", t.readingRoster(chosen.name)));
    const reading = (rosters[seat] = api.post("/v1/rosters", chosen, { query: { mission: rules.id } }));
    const found = await reading.then(
      ({ units, warnings = [] }) => [
        h("p", t.rosterRead(chosen.name, units.flatMap((unit) => unit.models).length)),
        warnings.length > 0 &&
          h(
            "details",
            h("summary", t.warnings(warnings.length)),
            h(
              "ul",
              { lang: "en" },
              warnings.map((text) => h("li", text)),
            ),
          ),
      ],
      (error) => notice("bad", whyUnread(chosen, rules, error)),
    );
    // Otherwise the browser would ignore the same file, chosen again after it has been put right.
    file.value = "";
    return rosters[seat] === reading && fill(report, h(".stack.tight", found), back);
  }

  const oninput = ({ target }) => (names[seat] = target.value);
  stock();
  return h(
    "fieldset.card.stack.tight.entrant",
    { "data-seat": seat, "aria-label": sentence(rules.term(seat)) },
    field(
      h("span.seat", sentence(rules.term(seat))),
      h("input", { value: names[seat], maxlength: 200, placeholder: t.playerName, autocomplete: "off", oninput }),
    ),
    rules.takes_roster && h(".row.spread", report, h("label.button", file, t.upload)),
  );
}
