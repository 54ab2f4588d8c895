// A rating game by game, with its uncertainty as a band. It is drawn at its real width, so that its type stays legible.

import { fill, h } from "../../core/dom.js";
import { shape } from "../../core/svg.js";
import t from "./strings.js";

/** @import { Game } from "../../seasons/types.js" */

const START = { rating: 1500, uncertainty: 500 };
const MARGIN = { left: 40, right: 10, top: 8, bottom: 26 };
const STEPS = [25, 50, 100, 200, 250, 500, 1000];
const MOST_TICKS = 6;
const LETTER_WIDTH = 7;
const ROOM_FOR_A_DOT = 7;

/** Round figures that take in every rating, and the latest one's uncertainty. @param {(typeof START)[]} points */
function ticksFor(points) {
  const { rating, uncertainty } = points[points.length - 1];
  const values = [...points.map((point) => point.rating), rating - uncertainty, rating + uncertainty];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const step = STEPS.find((each) => (high - low) / each < MOST_TICKS) ?? high - low;
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, index) => (first + index) * step);
}

/** Each run of games in one event, or outside any. @param {Game[]} games */
function spansOf(games) {
  const starts = [...games.keys()].filter((index) => !index || games[index].tournament !== games[index - 1].tournament);
  return starts.map((from, index) => ({ from, to: starts[index + 1] ?? games.length }));
}

/**
 * `caption(game)` is what stands under the chart for the game that is pointed at, at first the latest.
 * @param {Game[]} games
 * @param {(game: Game) => string} eventOf
 * @param {(game: Game) => HTMLElement} caption
 */
export function ratingChart(games, eventOf, caption) {
  const points = [START, ...games];
  const ticks = ticksFor(points);
  const [lowest, highest] = [ticks[0], ticks[ticks.length - 1]];
  const slider = {
    role: "slider",
    tabindex: 0,
    "aria-label": t.chart,
    "aria-valuemin": 1,
    "aria-valuemax": games.length,
  };
  const [plot, readout] = [h(".plot", slider, shape("svg", {})), h("figcaption")];
  const cursor = shape("circle", { class: "cursor", r: 7 });
  let chosen = games.length;

  const floor = () => plot.clientHeight - MARGIN.bottom;
  const stride = () => (plot.clientWidth - MARGIN.left - MARGIN.right) / games.length;
  const x = (/** @type {number} */ index) => MARGIN.left + index * stride();
  const y = (/** @type {number} */ rating) =>
    floor() - ((rating - lowest) / (highest - lowest)) * (floor() - MARGIN.top);

  /** @param {number} index */
  function choose(index) {
    chosen = Math.max(1, Math.min(games.length, index));
    const game = games[chosen - 1];
    cursor.setAttribute("transform", `translate(${x(chosen)} ${y(game.rating)})`);
    plot.setAttribute("aria-valuenow", chosen);
    plot.setAttribute("aria-valuetext", `${eventOf(game)}: ${game.rating}`);
    fill(readout, caption(game));
  }

  /** @param {{ from: number, to: number }} span */
  function eventMarks({ from, to }) {
    const [name, room] = [[...eventOf(games[from])], Math.floor(((to - from) * stride()) / LETTER_WIDTH) - 1];
    const label = name.length <= room ? name.join("") : room > 4 ? `${name.slice(0, room - 1).join("")}…` : "";
    return [
      shape("line", { class: "rule", x1: x(from), x2: x(from), y1: floor(), y2: floor() + 8 }),
      shape("text", { x: x((from + to) / 2), y: floor() + 18, "text-anchor": "middle" }, label),
    ];
  }

  function draw() {
    const edge = (/** @type {number} */ side) =>
      points.map(({ rating, uncertainty }, index) => [x(index), y(rating + side * uncertainty)]);
    const frame = [x(0), MARGIN.top, x(games.length) - x(0), floor() - MARGIN.top];
    const band = shape(
      "svg",
      { x: frame[0], y: frame[1], width: frame[2], height: frame[3], viewBox: frame.join(" ") },
      shape("polygon", { class: "band", points: [...edge(1), ...edge(-1).reverse()].join(" ") }),
    );
    const grid = ticks.flatMap((tick) => [
      shape("line", { class: "rule", x1: x(0), x2: x(games.length), y1: y(tick), y2: y(tick) }),
      shape("text", { x: MARGIN.left - 6, y: y(tick) + 4, "text-anchor": "end" }, `${tick}`),
    ]);
    const dots = (stride() < ROOM_FOR_A_DOT ? [] : games).map((game, index) =>
      shape("circle", { class: `dot ${game.result}`, cx: x(index + 1), cy: y(game.rating), r: 3.5 }),
    );
    const line = shape("polyline", { class: "line", points: edge(0).join(" ") });
    const marks = spansOf(games).flatMap(eventMarks);
    fill(plot, shape("svg", { "aria-hidden": "true" }, band, ...grid, ...marks, line, ...dots, cursor));
    choose(chosen);
  }

  const follow = (/** @type {PointerEvent} */ { clientX }) =>
    choose(Math.round((clientX - plot.getBoundingClientRect().left - MARGIN.left) / stride()));
  for (const type of ["pointerdown", "pointermove"]) plot.addEventListener(type, follow);
  plot.addEventListener("keydown", (/** @type {KeyboardEvent} */ { key }) => {
    if (key === "ArrowLeft" || key === "ArrowRight") choose(chosen + (key === "ArrowLeft" ? -1 : 1));
  });
  new ResizeObserver(() => plot.isConnected && draw()).observe(plot);
  return h("figure.chart.stack.tight", plot, readout);
}
