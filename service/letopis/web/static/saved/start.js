// A saved game starts here. It puts the replay page in place of what shows with scripts off.

import "./chosen-language.js";
import { saveFile } from "../core/api.js";
import { colourSeats } from "../core/colours.js";
import { h } from "../core/dom.js";
import { language } from "../core/language.js";
import { showReplay } from "../pages/replay/page.js";
import { matchName } from "../parts/score.js";
import { showClause, showDispute } from "./dialogs.js";
import { canUnpack, readFile } from "./file.js";
import t from "./strings.js";

/** @param {string} link */
function keepPlace(link) {
  // A file that another app has handed to the browser may have an address that cannot be changed.
  if (/^(file|https?):$/.test(location.protocol)) history.replaceState(null, "", link + location.hash);
}

/** @param {import("./dialogs.js").SavedFile} file */
function openLinksInPlace(file) {
  addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a.clause, a[href^='#dispute-']");
    if (!link) return;
    event.preventDefault();
    if (link.matches(".clause")) showClause(file, link.textContent ?? "");
    else showDispute(file, Number(link.getAttribute("href")?.split("-")[1]));
  });
}

async function start() {
  const file = await readFile();
  const { rules, view } = file.game;
  const still = /** @type {Element} */ (document.querySelector(`.edition[lang="${language}"]`));
  const [masthead, eyebrow, colophon] = [".masthead", ".eyebrow", ".colophon"].map((part) => still.querySelector(part));
  const main = h("main", { "aria-busy": true });
  const takeExport = () => saveFile(new Blob([file.exported]), `game-${view.id}.jsonl`);
  const saved = {
    keepPlace,
    casePath: (/** @type {string} */ _, /** @type {number} */ dispute) => `#dispute-${dispute}`,
    heading: (/** @type {Element} */ status) =>
      h(
        ".page-head",
        h("div", eyebrow, h(".row", h("h1", matchName(rules, view)), status)),
        h(".row.no-print", h("button", { onclick: takeExport }, t.export)),
      ),
  };
  document.documentElement.lang = language;
  document.documentElement.style.setProperty("--earlier-board", JSON.stringify(t.earlierBoard));
  colourSeats(view.seats.map((/** @type {{ seat: string }} */ { seat }) => seat));
  for (const edition of document.querySelectorAll(".edition")) edition.remove();
  document.body.append(h("div", masthead), main, h("div", colophon));
  await showReplay(main, { ...file.game, saved });
  main.removeAttribute("aria-busy");
  openLinksInPlace(file);
  addEventListener("hashchange", () => location.reload());
}

// An older browser keeps the page as it is with scripts off.
if (canUnpack) start();
