// The time left in a round. It counts down from the service's figure, so a device's own time of day does not matter.

import { fill, h } from "../../core/dom.js";
import t from "./strings.js";

/** @import { Clock, Countdown } from "../types.js" */

const TICK_MS = 250;
const LAST_SECONDS = 600;

/** @param {number} seconds */
function figures(seconds) {
  const whole = Math.abs(Math.ceil(seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const padded = (/** @type {number} */ part) => `${part}`.padStart(2, "0");
  return `${seconds <= -1 ? "−" : ""}${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}`;
}

/**
 * An element that ticks for as long as it is in the document, from the moment at which it is made.
 * @param {Countdown} given
 */
export function countdown({ seconds_left, running }) {
  const element = h("span.countdown", { role: "timer", "aria-label": t.timeLeft });
  // Not `performance.now()`, which stands still while a phone sleeps.
  const received = Date.now();
  let drawn = "";

  function tick() {
    const left = seconds_left - (running ? (Date.now() - received) / 1000 : 0);
    if (figures(left) === drawn) return;
    drawn = figures(left);
    element.classList.toggle("bad", left <= 0);
    element.classList.toggle("warn", left > 0 && (!running || left <= LAST_SECONDS));
    fill(element, h("strong", drawn), " ", h("small", running ? left <= 0 && t.timeUp : t.paused));
  }

  const ticking = setInterval(() => (element.isConnected ? tick() : clearInterval(ticking)), TICK_MS);
  tick();
  return element;
}

/**
 * The hall's time, and that of each table which has its own.
 * @param {Clock} clock
 */
export function hallClock({ hall, tables }) {
  if (!hall) return null;
  const others = tables.map((own) => h("li", t.table(own.table), " ", countdown(own)));
  return h(".hall-clock", countdown(hall), others.length > 0 && h("ul.own-clocks", others));
}
