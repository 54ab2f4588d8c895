import { pick, plural } from "../../core/language.js";

/** @typedef {(count: number) => string} OfCount @typedef {(text: string) => string} OfText */
/** @typedef {(figures: string[]) => string} OfFigures */

export default pick({
  en: {
    standings: "Standings",
    pressAName: "Press a name for the arithmetic behind its place.",
    nobody: ["No results yet", "Players appear here as soon as a game of the season has a result."],
    /** @type {OfCount} */ field: (count) => plural(count, "player", "players"),
    noResults: "no results yet",
    duplicate: "a copy, not counted again",
    scoring: "How it is scored",
    /** @type {OfFigures} */
    forPlace: ([part, each]) =>
      `An event gives ${part} for taking part, and ${each} for each player who finished lower.`,
    /** @type {OfText} */ forTopPlaces: (places) => `The top places get more: ${places}.`,
    /** @type {OfCount} */
    bestCount: (count) => (count > 1 ? `A player’s best ${count} events count.` : "A player’s best event counts."),
    allCount: "Every event counts.",
    /** @type {OfFigures} */
    forCasual: ([win, draw, loss]) =>
      `A casual game gives ${win} for a win, ${draw} for a draw and ${loss} for a loss.`,
    /** @type {OfText} */ since: (day) => `The first day is ${day}.`,
    /** @type {OfText} */ until: (day) => `The last day is ${day}.`,
    aboutRating:
      "Everybody starts the season with a rating of 1500. Each game moves it, and further when the result is a surprise.",
    order: {
      points: "Points decide the places, and rating breaks ties.",
      rating: "Rating decides the places, and points break ties.",
    },
    edit: "Edit",
    save: "Save",
    remove: "Delete",
    removeHint: "The season is deleted for good. Its events and games stay.",
    /** @type {OfCount} */
    hiddenEvents: (count) =>
      `Visitors see other standings, without ${plural(count, "private event", "private events")}.`,
  },
  ru: {
    standings: "Таблица",
    pressAName: "Нажмите на имя, чтобы увидеть расчёт.",
    nobody: ["Результатов пока нет", "Игроки появятся здесь с первым результатом сезона."],
    /** @type {OfCount} */ field: (count) => plural(count, "игрок", "игрока", "игроков"),
    noResults: "результатов пока нет",
    duplicate: "копия, второй раз не считается",
    scoring: "Как считается",
    /** @type {OfFigures} */
    forPlace: ([part, each]) => `Турнир даёт ${part} за участие и по ${each} за каждого, кто занял место ниже.`,
    /** @type {OfText} */ forTopPlaces: (places) => `Надбавка за первые места: ${places}.`,
    /** @type {OfCount} */
    bestCount: (count) => `В зачёт: ${plural(count, "лучший турнир", "лучших турнира", "лучших турниров")} игрока.`,
    allCount: "В зачёт идут все турниры.",
    /** @type {OfFigures} */
    forCasual: ([win, draw, loss]) =>
      `Партия вне турнира даёт ${win} за победу, ${draw} за ничью и ${loss} за поражение.`,
    /** @type {OfText} */ since: (day) => `Первый день: ${day}`,
    /** @type {OfText} */ until: (day) => `Последний день: ${day}`,
    aboutRating:
      "Все начинают сезон с рейтингом 1500. Каждая партия меняет его: чем неожиданнее результат, тем сильнее.",
    order: {
      points: "Места определяют очки, при равенстве — рейтинг.",
      rating: "Места определяет рейтинг, при равенстве — очки.",
    },
    edit: "Изменить",
    save: "Сохранить",
    remove: "Удалить",
    removeHint: "Сезон будет удалён навсегда. Его турниры и партии останутся.",
    /** @type {OfCount} */
    hiddenEvents: (count) =>
      `Посетители видят другую таблицу: без ${plural(count, "закрытого турнира", "закрытых турниров", "закрытых турниров")}.`,
  },
});
