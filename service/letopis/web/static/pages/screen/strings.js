import { pick } from "../../core/language.js";

export default pick({
  en: {
    onYourPhone: "Follow on your phone",
    page: (page, pages) => `${page} of ${pages}`,
    hold: "Stop turning pages",
  },
  ru: {
    onYourPhone: "Следите с телефона",
    page: (page, pages) => `${page} из ${pages}`,
    hold: "Не листать",
  },
});
