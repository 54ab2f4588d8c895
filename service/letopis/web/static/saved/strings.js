import { pick } from "../core/language.js";

export default pick({
  en: {
    export: "Export",
    earlierBoard: "This game is too long for a picture of every step. The board is from an earlier one.",
  },
  ru: {
    export: "Выгрузить",
    earlierBoard: "Партия слишком длинна, чтобы нарисовать каждый шаг. Стол показан на одном из предыдущих.",
  },
});
