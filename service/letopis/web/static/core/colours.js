// The seats' colours, which are the board picture's.

const COLOURS = ["red", "blue", "green", "violet", "orange", "cyan"];

/**
 * A seat that is named for a colour has it from the stylesheet. This gives the others what is left.
 * @param {string[]} seats
 */
export function colourSeats(seats) {
  const spare = COLOURS.filter((colour) => !seats.includes(colour));
  const [sheet] = document.styleSheets;
  for (const seat of seats.filter((each) => !COLOURS.includes(each))) {
    const rule = `[data-seat="${CSS.escape(seat)}"] { --seat: var(--${spare.shift() ?? "quiet"}); }`;
    sheet.insertRule(rule, sheet.cssRules.length);
  }
}
