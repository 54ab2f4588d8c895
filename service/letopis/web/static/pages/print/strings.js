import { pick } from "../../core/language.js";

export default pick({
  en: {
    title: "For printing",
    print: "Print",
    sheet: "What to print",
    sheets: { pairings: "Pairings by name", slips: "Table slips", standings: "Standings" },
    whichRound: "Round",
    table: "Table",
    opponents: "Against",
    scan: "Scan to keep this table’s record",
    onPaper: "Or write the score here and hand this in.",
    score: "Score",
    signature: "Signature",
  },
  ru: {
    title: "Для печати",
    print: "Печать",
    sheet: "Что печатать",
    sheets: { pairings: "Пары по алфавиту", slips: "Карточки столов", standings: "Таблица" },
    whichRound: "Тур",
    table: "Стол",
    opponents: "Соперники",
    scan: "Отсканируйте, чтобы вести партию",
    onPaper: "Или впишите счёт и сдайте карточку.",
    score: "Счёт",
    signature: "Подпись",
  },
});
