import { pick } from "../../core/language.js";

export default pick({
  en: {
    onYourPhone: "Follow on your phone",
    signUp: "Sign up from your phone",
    finalPlaces: "Final places",
    disputed: "a dispute is still open",
    page: (first, last, all) => `${first}–${last} of ${all}`,
    hold: "Stop turning pages",
  },
  ru: {
    onYourPhone: "Следите с телефона",
    signUp: "Запишитесь с телефона",
    finalPlaces: "Итоговые места",
    disputed: "спор ещё не решён",
    page: (first, last, all) => `${first}–${last} из ${all}`,
    hold: "Не листать",
  },
});
