import { pick } from "../../core/language.js";

export default pick({
  en: {
    title: "Sign-up",
    name: "Your name",
    nameHint: "Once you are admitted, it is shown in the pairings and the standings.",
    club: "Club, if any",
    army: "Army, if you know it",
    signUp: "Sign up",
    waiting: (/** @type {string} */ name) => `${name}, you have signed up`,
    keepOpen:
      "When the organiser admits you, your own page opens here. You can come back to this link in this browser.",
    declined: ["The organiser has declined your sign-up", "Speak to the organiser if that is a mistake."],
    closed: ["Sign-up by this link is closed", "Ask the organiser for a new link, or to enter you."],
    entered: "You are entered in this event.",
    toCard: "Open your page",
  },
  ru: {
    title: "Запись на турнир",
    name: "Ваше имя",
    nameHint: "После допуска оно появится в парах и в турнирной таблице.",
    club: "Клуб, если есть",
    army: "Армия, если уже выбрана",
    signUp: "Записаться",
    waiting: (/** @type {string} */ name) => `${name}, заявка подана`,
    keepOpen:
      "Когда организатор вас допустит, здесь откроется ваша страница. Можно вернуться по ссылке в этом же браузере.",
    declined: ["Организатор отклонил заявку", "Если это ошибка, обратитесь к организатору."],
    closed: ["Запись по этой ссылке закрыта", "Попросите у организатора новую ссылку или место в списке."],
    entered: "Вы участвуете в этом турнире.",
    toCard: "Открыть свою страницу",
  },
});
