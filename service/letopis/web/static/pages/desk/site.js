// Saving the event as pages for a club's site.

import { h } from "../../core/dom.js";
import { pick } from "../../core/language.js";
import { formDialog } from "../../parts/forms.js";
import { notice } from "../../parts/states.js";

const t = pick({
  en: {
    title: "Save as a site",
    about:
      "A zip of pages that need no server: the standings, the rounds and every replay. Unpack it and open index.html, or put the folder on the club’s site. A large event takes some minutes.",
    private: "This event is private. Whoever can open the pages will see its names, games, disputes and photos.",
    save: "Save",
  },
  ru: {
    title: "Сохранить как сайт",
    about:
      "Архив страниц, которым не нужен сервер: таблица, туры и все партии. Распакуйте его и откройте в браузере или положите папку на сайт клуба. Большой турнир сохраняется несколько минут.",
    private: "Турнир закрыт. Кто откроет эти страницы, увидит имена, партии, споры и фотографии.",
    save: "Сохранить",
  },
});

/**
 * @param {{ api: import("../../core/api.js").Api, path: string }} desk
 * @param {{ id: string, public: boolean }} tournament
 */
export function siteButton({ api, path }, tournament) {
  const save = () => api.download(`${path}/site.zip`, {}, `tournament-${tournament.id}.zip`);
  const warning = () => !tournament.public && notice("warn", t.private);
  const onclick = () => formDialog(t.title, t.save, save, h("p", t.about), warning());
  return h("button", { "data-key": "site", onclick }, t.title);
}
