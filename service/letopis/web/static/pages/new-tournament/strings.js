import { pick } from "../../core/language.js";

export default pick({
  en: {
    title: "New tournament",
    public: "Anyone may see the standings and the games",
    publicHint: "This is the one setting that cannot be changed later.",
    importPast: "Import a past event from a sheet",
    create: "Create and add players",
    organisersOnly: "Tournaments are created by the owner or an organiser. Open your sign-in link, or paste it here.",
  },
  ru: {
    title: "Новый турнир",
    public: "Таблица и партии видны всем",
    publicHint: "Только эту настройку нельзя будет изменить.",
    importPast: "Импортировать прошедший турнир из таблицы",
    create: "Создать и внести игроков",
    organisersOnly: "Турниры создаёт владелец или организатор. Откройте свою ссылку для входа или вставьте её здесь.",
  },
});
