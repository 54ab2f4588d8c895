import { pick } from "../../core/language.js";

export default pick({
  en: {
    title: "Links to the game",
    needsOrganiser: "Only the owner or the game’s organiser can show its links.",
  },
  ru: {
    title: "Ссылки на партию",
    needsOrganiser: "Ссылки на партию может показать только владелец или её организатор.",
  },
});
