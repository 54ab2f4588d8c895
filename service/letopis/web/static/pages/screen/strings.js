import { pick } from "../../core/language.js";

export default pick({
  en: {
    onYourPhone: "Follow on your phone",
    page: (first, last, all) => `${first}–${last} of ${all}`,
    hold: "Stop turning pages",
  },
  ru: {
    onYourPhone: "Следите с телефона",
    page: (first, last, all) => `${first}–${last} из ${all}`,
    hold: "Не листать",
  },
});
