import { pick, plural } from "../../core/language.js";

export default pick({
  en: {
    title: "Import a past event",
    organisersOnly: "Events are imported by the owner or an organiser. Open your sign-in link, or paste it here.",
    name: "Name",
    unnamed: "Imported event",
    public: "Anyone may see the standings",
    paste: {
      label: "Results",
      hint: "A row for each match or for each player, pasted from a spreadsheet. A file may be CSV, Excel or a Letopis export.",
      example: "Round, Player, Opponent, Score\n1, Anna, Boris, 15-5\n1, Vera, Gleb, 8-12",
    },
    firstRows: "The first results",
    seatHeadings: ["Round", "Table", "Player", "Score", "Result"],
    standings: (/** @type {number} */ players, /** @type {number} */ rounds) =>
      `Standings: ${plural(players, "player", "players")}, ${plural(rounds, "round", "rounds")}`,
    standingHeadings: ["Place", "Player", "Club", "Points"],
    place: (/** @type {number} */ place) => `place ${place}`,
    results: {
      win: "win",
      draw: "draw",
      loss: "loss",
      bye: "bye",
      walkover: "walkover",
      forfeit: "forfeit",
      unplayed: "not played",
      pending: "no result yet",
    },
    confirm: "Import the event",
  },
  ru: {
    title: "Импорт прошедшего турнира",
    organisersOnly:
      "Турниры импортирует владелец или организатор. Откройте свою ссылку для входа или вставьте её здесь.",
    name: "Название",
    unnamed: "Импортированный турнир",
    public: "Таблица видна всем",
    paste: {
      label: "Результаты",
      hint: "По строке на партию или на игрока; можно вставить из таблицы. Файл — CSV, Excel или выгрузка Летописи.",
      example: "Тур; Игрок; Соперник; Счёт\n1; Анна; Борис; 15:5\n1; Вера; Глеб; 8:12",
    },
    firstRows: "Первые результаты",
    seatHeadings: ["Тур", "Стол", "Игрок", "Счёт", "Итог"],
    standings: (/** @type {number} */ players, /** @type {number} */ rounds) =>
      `Таблица: ${plural(players, "игрок", "игрока", "игроков")}, ${plural(rounds, "тур", "тура", "туров")}`,
    standingHeadings: ["Место", "Игрок", "Клуб", "Очки"],
    place: (/** @type {number} */ place) => `${place}-е место`,
    results: {
      win: "победа",
      draw: "ничья",
      loss: "поражение",
      bye: "без пары",
      walkover: "тех. победа",
      forfeit: "неявка",
      unplayed: "не сыграна",
      pending: "нет результата",
    },
    confirm: "Импортировать турнир",
  },
});
