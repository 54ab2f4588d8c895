import { pick } from "../core/language.js";

export default pick({
  en: {
    export: "Export",
    photo: (/** @type {number} */ seq) => `The photo of entry ${seq}`,
    earlierBoard: "This game is too long for a picture of every step. The board is from an earlier one.",
  },
  ru: {
    export: "Выгрузить",
    photo: (/** @type {number} */ seq) => `Фото из записи ${seq}`,
    earlierBoard: "Партия слишком длинна, чтобы нарисовать каждый шаг. Стол показан на одном из предыдущих.",
  },
});
