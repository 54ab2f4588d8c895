import { number, pick } from "../../core/language.js";

export default pick({
  en: {
    counting: "Counting",
    allTime: "All events and games",
    chart: "Rating, game by game",
    aboutRating:
      "Everybody starts at 1500. The band is the uncertainty: while it is wide, one game moves the rating a long way. " +
      "Press a change for its arithmetic.",
    noGames: ["No games yet", "The rating moves with the first result. Byes and forfeits do not move it."],
    games: "Games",
    allGames: "All games",
    gamesWith: (/** @type {string} */ name) => `Games with ${name}`,
    results: { win: "won", draw: "drew", loss: "lost" },
    place: (/** @type {number} */ place) => `place ${place}`,
    round: (/** @type {number} */ round) => `round ${round}`,
    of: "of",
    points: (/** @type {number} */ points) => `Points: ${number(points)}`,
    whyRating: "Why this rating",
    replay: "Open the game",
    seasons: "Seasons",
    headToHead: "Head-to-head",
    identity: "Who this is",
    writtenAs: (/** @type {string} */ names) => `Written as: ${names}`,
    isErased: "The name has been erased.",
    namesakes: "Namesakes:",
    decided: { joining: "Joined:", parting: "Parted:" },
    undo: "Undo",
    join: "Join a spelling",
    joinThem: "Join",
    joinHint: (/** @type {string} */ name) =>
      `Choose who else is ${name}. Both spellings will count as one person under this name, in later events too. It can be undone.`,
    chooseSomebody: "Choose a player from the list.",
    part: "Part a namesake",
    partThem: "Part",
    partHint: "Tick the entries that are somebody else’s. They become one new person. It can be undone.",
    chooseSome: "Tick at least one entry, and leave at least one.",
    erase: "Erase everywhere",
    eraseHint:
      "The name and the person’s own words are erased from all your events and casual games. " +
      "The results stay, with no name. This cannot be undone.",
  },
  ru: {
    counting: "Что учитывать",
    allTime: "Все турниры и партии",
    chart: "Рейтинг по партиям",
    aboutRating:
      "Все начинают с 1500. Полоса — погрешность: пока она широка, одна партия сильно меняет рейтинг. " +
      "Нажмите на изменение, чтобы увидеть расчёт.",
    noGames: ["Партий пока нет", "Рейтинг изменится с первым результатом. Баи и технические победы его не меняют."],
    games: "Партии",
    allGames: "Все партии",
    gamesWith: (/** @type {string} */ name) => `Партии с игроком ${name}`,
    results: { win: "победа", draw: "ничья", loss: "поражение" },
    place: (/** @type {number} */ place) => `${place}-е место`,
    round: (/** @type {number} */ round) => `тур ${round}`,
    of: "из",
    points: (/** @type {number} */ points) => `Очки: ${number(points)}`,
    whyRating: "Почему такой рейтинг",
    replay: "Открыть партию",
    seasons: "Сезоны",
    headToHead: "Личные встречи",
    identity: "Кто это",
    writtenAs: (/** @type {string} */ names) => `Как записано имя: ${names}`,
    isErased: "Имя стёрто.",
    namesakes: "Тёзки:",
    decided: { joining: "Объединены:", parting: "Отделены записи:" },
    undo: "Отменить",
    join: "Объединить написания",
    joinThem: "Объединить",
    joinHint: (/** @type {string} */ name) =>
      `Выберите, под каким ещё именем играет ${name}. Оба написания будут считаться одним человеком, и в будущих турнирах тоже. Это можно отменить.`,
    chooseSomebody: "Выберите игрока из списка.",
    part: "Отделить тёзку",
    partThem: "Отделить",
    partHint:
      "Отметьте записи, которые относятся к другому человеку. Они станут отдельным игроком. Это можно отменить.",
    chooseSome: "Отметьте хотя бы одну запись и хотя бы одну оставьте.",
    erase: "Стереть везде",
    eraseHint:
      "Имя и слова этого человека будут стёрты из всех ваших турниров и партий. " +
      "Результаты останутся без имени. Отменить это нельзя.",
  },
});
