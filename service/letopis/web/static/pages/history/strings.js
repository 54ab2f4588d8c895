import { pick } from "../../core/language.js";

export default pick({
  en: {
    title: "History",
    search: "Find a name or a word",
    entry: "entry",
    particulars: (/** @type {number} */ count) => `Particulars: ${count}`,
    older: "Earlier entries",
    nothingFound: "No entry has those words.",
  },
  ru: {
    title: "История",
    search: "Найти имя или слово",
    entry: "запись",
    particulars: (/** @type {number} */ count) => `Подробности: ${count}`,
    older: "Более ранние записи",
    nothingFound: "Записей с такими словами нет.",
  },
});
