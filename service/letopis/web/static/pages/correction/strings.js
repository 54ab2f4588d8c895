import { pick } from "../../core/language.js";

export default pick({
  en: {
    title: "Correct the game",
    lede: "Step in with no dispute. The correction is a new entry: nothing already written is changed.",
    apply: "Apply the correction",
  },
  ru: {
    title: "Исправить партию",
    lede: "Вмешательство судьи без спора. Исправление станет новой записью: прежние не меняются.",
    apply: "Внести исправление",
  },
});
