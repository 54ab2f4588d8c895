import { pick } from "../../core/language.js";

/** @typedef {(text: string) => string} Wording */

const en = {
  working: "Finding the place…",
  unchecked: "The referee cannot be asked now, so this is just as you tapped it.",
  /** @type {Wording} */
  adjusted: (inches) => `Shifted by up to ${inches}″.`,
  rearranged: "Fitted to the rules.",
  asGiven: "Why:",
  noRoom: "No legal place was found.",
  keepAsGiven: "Keep as given",
  useNearest: "Use the nearest legal place",
  /** @type {Wording} */
  positionLost: (name) => `Recorded without one, the position is lost: ${name}.`,
  clear: "Clear",
  turnLeft: "Turn left",
  turnRight: "Turn right",
  modelByModel: "Model by model",
  unplaced: "With no position",
  /** @type {Wording} */
  atFault: (names) => `At fault: ${names}.`,
  /** @type {Wording} */
  notOpen: (action) => `“${action}” is not open now.`,
  enterAs: "What happened instead?",
};

/** @type {typeof en} */
const ru = {
  working: "Подбираем место…",
  unchecked: "Рефери сейчас недоступен, поэтому место записывается как указано.",
  adjusted: (inches) => `Сдвиг — до ${inches}″.`,
  rearranged: "Подогнано под правила.",
  asGiven: "Причина:",
  noRoom: "Допустимого места не нашлось.",
  keepAsGiven: "Оставить как есть",
  useNearest: "Подогнать под правила",
  positionLost: (name) => `Если записать без места, позиция будет потеряна: ${name}.`,
  clear: "Сброс",
  turnLeft: "Повернуть влево",
  turnRight: "Повернуть вправо",
  modelByModel: "По моделям",
  unplaced: "Без позиции",
  atFault: (names) => `Нарушение: ${names}.`,
  notOpen: (action) => `Действие «${action}» сейчас недоступно.`,
  enterAs: "Что произошло на самом деле?",
};

/** @type {typeof en} */
export default pick({ en, ru });
