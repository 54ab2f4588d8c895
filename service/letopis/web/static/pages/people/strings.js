import { pick } from "../../core/language.js";

export default pick({
  en: {
    lede: "Everybody in your events and casual games. One name is one person: open a player to join two spellings or part two namesakes.",
    nobody: ["No players yet", "They appear here once they enter a tournament, or are named in a game."],
  },
  ru: {
    lede: "Все участники ваших турниров и партий. Одно имя — один человек. Откройте игрока, чтобы объединить два написания или разделить тёзок.",
    nobody: ["Игроков пока нет", "Они появятся, когда запишутся на турнир или будут названы в партии."],
  },
});
