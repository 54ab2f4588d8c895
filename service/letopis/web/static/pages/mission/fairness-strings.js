import { pick, plural } from "../../core/language.js";

/**
 * @typedef {(who: string, share: string, fair: string, margin: string) => string} Finding
 * @typedef {(side: { wins: number, draws: number, losses: number }) => string} Tally
 */

export default pick({
  en: {
    title: "Is the mission fair?",
    bySeat: "Wins by seat",
    byOrder: "Wins by order of play",
    order: (/** @type {number} */ order) => ["First", "Second", "Third", "Fourth"][order - 1] ?? `Number ${order}`,
    /** @type {Tally} */
    tally: ({ wins, draws, losses }) => `${wins} won, ${draws} drawn, ${losses} lost`,
    tooFew: (/** @type {number} */ games, /** @type {number} */ enough) =>
      `Too few games to tell: ${games} of the ${enough} needed.`,
    even: (/** @type {number} */ games) => `In ${games} games, the difference is no more than chance would give.`,
    /** @type {Record<string, Finding>} */
    leaning: {
      ahead: (who, share, fair, margin) =>
        `${who} wins more than chance explains: ${share}, against a fair ${fair} ± ${margin}.`,
      behind: (who, share, fair, margin) =>
        `${who} wins less than chance explains: ${share}, against a fair ${fair} ± ${margin}.`,
    },
    key: (/** @type {number} */ enough) =>
      `A bar is the share of first places, and a draw splits one. The line is the fair share. From ${enough} games on, ` +
      "a band shows how far chance alone strays from it, 19 times in 20. Order of play counts the games " +
      "whose record shows it. Only the games that you may read are counted.",
    broken: "Most often broken",
    disputed: "Most often disputed",
    inGames: (/** @type {number} */ games) => `in ${plural(games, "game", "games")}`,
    none: "None so far.",
  },
  ru: {
    title: "Сбалансирована ли миссия?",
    bySeat: "Победы по сторонам",
    byOrder: "Победы по очерёдности хода",
    order: (/** @type {number} */ order) => ["Первый", "Второй", "Третий", "Четвёртый"][order - 1] ?? `${order}-й`,
    /** @type {Tally} */
    tally: ({ wins, draws, losses }) => `побед ${wins}, ничьих ${draws}, поражений ${losses}`,
    tooFew: (/** @type {number} */ games, /** @type {number} */ enough) =>
      `Для вывода слишком мало партий: ${games} из нужных ${enough}.`,
    even: (/** @type {number} */ games) =>
      `За ${plural(games, "партию", "партии", "партий")} разница не больше случайной.`,
    /** @type {Record<string, Finding>} */
    leaning: {
      ahead: (who, share, fair, margin) =>
        `${who}: побед больше, чем объясняет случай, — ${share} при норме ${fair} ± ${margin}.`,
      behind: (who, share, fair, margin) =>
        `${who}: побед меньше, чем объясняет случай, — ${share} при норме ${fair} ± ${margin}.`,
    },
    key: (/** @type {number} */ enough) =>
      `Столбик — доля первых мест; при ничьей место делится. Черта — доля при равных шансах. Начиная с ${enough} партий ` +
      "полоса показывает случайный разброс: в него попадают 19 случаев из 20. Очерёдность учтена в партиях, " +
      "где она видна из записи. Учтены только партии, которые вам видны.",
    broken: "Чаще всего нарушают",
    disputed: "Чаще всего оспаривают",
    inGames: (/** @type {number} */ games) => `в ${plural(games, "партии", "партиях", "партиях")}`,
    none: "Пока ничего.",
  },
});
