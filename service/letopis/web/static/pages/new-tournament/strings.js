import { pick } from "../../core/language.js";

export default pick({
  en: {
    title: "New tournament",
    public: "Anyone may see the standings and the games",
    publicHint: "A private event can be given a link for spectators, or made public later. A public one stays public.",
    details: "Date, place and army lists",
    sealed: "Keep army lists sealed until I reveal them",
    importPast: "Import a past event from a sheet",
    create: "Create and add players",
    organisersOnly: "Tournaments are created by the owner or an organiser. Open your sign-in link, or paste it here.",
  },
  ru: {
    title: "Новый турнир",
    public: "Таблица и партии видны всем",
    publicHint: "Закрытому турниру можно дать ссылку для зрителей или открыть его позже. Открытый закрыть нельзя.",
    details: "Дата, место и ростеры",
    sealed: "Держать ростеры запечатанными, пока я их не вскрою",
    importPast: "Импортировать прошедший турнир из таблицы",
    create: "Создать и внести игроков",
    organisersOnly: "Турниры создаёт владелец или организатор. Откройте свою ссылку для входа или вставьте её здесь.",
  },
});
