import { pick } from "../../core/language.js";

export default pick({
  en: {
    desk: "Organiser’s desk",
    screen: "Projector",
    print: "Print",
    whichRound: "Round",
    watch: "Game",
    yourTable: (table) => `Go to your table, ${table}`,
  },
  ru: {
    desk: "Стол организатора",
    screen: "Проектор",
    print: "Печать",
    whichRound: "Тур",
    watch: "Партия",
    yourTable: (table) => `К вашему столу № ${table}`,
  },
});
