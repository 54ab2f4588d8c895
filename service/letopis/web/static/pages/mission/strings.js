import { pick } from "../../core/language.js";

export default pick({
  en: {
    contents: "Contents",
    search: "Find a clause",
    nothing: ["No clause has those words", "Try fewer words, or a clause’s number."],
    readings: "Readings",
    options: "House rules",
    reading: "Reading",
    option: "House rule",
    usual: "default",
  },
  ru: {
    contents: "Содержание",
    search: "Найти пункт",
    nothing: ["Таких слов в правилах нет", "Сократите запрос или введите номер пункта."],
    readings: "Трактовки",
    options: "Настройки",
    reading: "Трактовка",
    option: "Настройка",
    usual: "по умолчанию",
  },
});
