// The form that declares a game.

import { colourSeats } from "../../core/colours.js";
import { fill, h, sentence } from "../../core/dom.js";
import { openRosterImport } from "../../importing/dialogs.js";
import { checkbox, field, form, select } from "../../parts/forms.js";
import { houseRules } from "../../parts/house-rules.js";
import t from "./strings.js";

const TABLES = [
  [72, 48],
  [60, 44],
  [48, 48],
  [48, 36],
  [36, 36],
];
const FILES_UNFOLDED = 3;

export function setupForm(api, missions, start) {
  const seats = h(".columns");
  const options = h(".stack");
  // A name outlasts a change of mission, but a roster may be for another game.
  const names = {};
  const count = select(null, [], null, { onchange: seatPlayers });
  const countField = field(t.seatCount, count);
  const size = ([width, depth]) => [JSON.stringify({ width, depth }), `${width}″ × ${depth}″`];
  const tableField = field(t.table, select("size", [["", t.usualTable], ...TABLES.map(size)]));
  const titleField = field(t.gameTitle, h("input", { name: "title", maxlength: 200, autocomplete: "off" }));
  const refereeing = h(
    ".columns",
    field(t.mode, select("mode", Object.entries(t.modes)), t.modeHint),
    field(t.dice, select("dice", Object.entries(t.diceModes))),
    tableField,
  );
  const folded = h("details", h("summary", t.houseRules), options);
  let rules, rosters, house, cards;

  const seated = () => rules.seats.slice(0, Number(count.value));

  function seatPlayers() {
    fill(seats, cards.slice(0, seated().length));
  }

  function choose(chosen) {
    [rules, rosters, house] = [chosen, {}, houseRules(chosen)];
    cards = rules.seats.map((seat) => seatCard(api, rules, seat, names, rosters));
    const counts = rules.players;
    fill(
      count,
      counts.map((each) => h("option", each)),
    );
    countField.hidden = counts.length === 1;
    tableField.hidden = !rules.has_board;
    titleField.hidden = rules.refereed;
    refereeing.hidden = folded.hidden = !rules.refereed;
    colourSeats(rules.seats);
    seatPlayers();
    fill(options, house.fields);
  }

  async function submit(values) {
    const entrant = (seat) => ({ seat, player: names[seat]?.trim() || null, roster: rosters[seat] });
    await start({
      mission: rules.id,
      title: (!rules.refereed && values.title.trim()) || undefined,
      seats: seated().map(entrant),
      options: house.read(),
      table: rules.has_board && values.size ? JSON.parse(values.size) : undefined,
      mode: values.mode,
      dice: values.dice,
      public: "public" in values,
    });
  }

  const missionCard = (each) =>
    h(
      "label.card.mission",
      h("input", { type: "radio", name: "mission", checked: each === rules, onchange: () => choose(each) }),
      h("span", h("strong", each.title), h("span.quiet.small", each.base_game)),
    );
  const wanted = new URLSearchParams(location.search).get("mission");
  choose(Object.values(missions).find(({ id }) => id === wanted) ?? Object.values(missions)[0]);
  // A club may have many files, which would bury the rest of the form.
  const cardsOf = (areFiles) => Object.values(missions).filter(({ kept }) => Boolean(kept) === areFiles).map(missionCard);
  const files = cardsOf(true);
  const open = Boolean(rules.kept) || files.length <= FILES_UNFOLDED;
  const clubs = files.length > 0 && h("details", { open }, h("summary", t.files), h(".columns", files));
  return form(
    t.start,
    submit,
    h("fieldset", h("legend", t.mission), h(".columns", cardsOf(false)), clubs),
    titleField,
    countField,
    seats,
    refereeing,
    checkbox("public", t.public),
    folded,
  );
}

function seatCard(api, rules, seat, names, rosters) {
  const report = h(".roster.small", { role: "status" });
  const stock = () => {
    delete rosters[seat];
    fill(report, h("p.quiet", rules.kept ? t.noRoster : t.stockRoster));
  };
  const undo = rules.kept ? t.withoutRoster : t.useStock;
  const back = h("button.plain", { type: "button", "aria-label": undo, title: undo, onclick: stock }, "✕");

  function take(roster, name) {
    rosters[seat] = roster;
    const count = roster.units.reduce((sum, { models }) => sum + (models.length ?? models), 0);
    fill(report, h("p", t.rosterRead(name, count)), back);
  }

  const upload = h("button", { type: "button", onclick: () => openRosterImport(t.upload, api, rules.id, take) }, t.upload);
  const oninput = ({ target }) => (names[seat] = target.value);
  stock();
  return h(
    "fieldset.card.stack.tight.entrant",
    { "data-seat": seat, "aria-label": sentence(rules.term(seat)) },
    field(
      h("span.seat", sentence(rules.term(seat))),
      h("input", { value: names[seat], maxlength: 200, placeholder: t.playerName, autocomplete: "off", oninput }),
    ),
    rules.takes_roster && h(".row.spread", report, upload),
  );
}
