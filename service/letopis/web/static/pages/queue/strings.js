import { pick } from "../../core/language.js";

export default pick({
  en: {
    title: "Judge’s desk",
    waiting: "Waiting for a verdict",
    settled: "Settled",
    calm: ["Nobody is waiting", "When a table calls a judge, its dispute appears here by itself."],
    desk: (name) => `Results and clock: ${name}`,
    outsider: "You see only public disputes. To give verdicts, open the judge’s link that the organiser gave you.",
    since: (moment) => `since ${moment}`,
  },
  ru: {
    title: "Судейская",
    waiting: "Ждут вердикта",
    settled: "Рассмотрены",
    calm: ["Никто не ждёт", "Когда стол позовёт судью, спор появится здесь сам."],
    desk: (name) => `Результаты и часы: ${name}`,
    outsider:
      "Вам видны только открытые для всех споры. Чтобы выносить вердикты, откройте судейскую ссылку от организатора.",
    since: (moment) => `с ${moment}`,
  },
});
