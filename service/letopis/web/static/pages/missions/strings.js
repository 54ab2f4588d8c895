import { pick, plural } from "../../core/language.js";

export default pick({
  en: {
    title: "Missions",
    lede: "The rules that Letopis referees, clause by clause, with the reading that it takes wherever they are unclear.",
    write: "Write a mission",
    own: "Your missions",
    others: "Other organisers’ missions",
    version: (number) => `version ${number}`,
    public: "public",
    private: "private",
    clauses: (count) => plural(count, "clause", "clauses"),
    readings: (count) => plural(count, "reading", "readings"),
    options: (count) => plural(count, "house rule", "house rules"),
  },
  ru: {
    title: "Миссии",
    lede: "Правила, по которым судит «Летопись»: пункт за пунктом, с трактовкой каждого неясного места.",
    write: "Написать свою миссию",
    own: "Ваши миссии",
    others: "Миссии других организаторов",
    version: (number) => `версия ${number}`,
    public: "открытая",
    private: "закрытая",
    clauses: (count) => plural(count, "пункт", "пункта", "пунктов"),
    readings: (count) => plural(count, "трактовка", "трактовки", "трактовок"),
    options: (count) => plural(count, "настройка", "настройки", "настроек"),
  },
});
