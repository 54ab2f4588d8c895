// When the service last backed up, what keeps it from doing so, and a backup to take away.

import { fill, h } from "../../core/dom.js";
import { date, pick, time } from "../../core/language.js";
import { poll } from "../../core/poll.js";
import { formDialog } from "../../parts/forms.js";
import { notice } from "../../parts/states.js";

/** @typedef {{path: string | null, last_made_at: string | null, fault: string | null}} Folder */

const REFRESH_MS = 15_000;

const t = pick({
  en: {
    title: "Backups",
    folders: ["Last backup", "Second folder"],
    none: "none yet",
    off: "Automatic backups are turned off.",
    when: "One is made when a round ends, every few minutes of play, and when the service stops.",
    oneDisk: "They are on this computer alone. Download one now and then, or start with --backup-to and a USB stick.",
    copiesHoldKeys: "The copies hold the server's keys: keep that folder private.",
    download: "Download",
    downloadTitle: "Download a backup",
    keysInside:
      "The file holds every event on this server, with the players' names and the server's keys. Whoever has it can sign in as the owner, so keep it private.",
    restore: "To restore it: letopis restore FILE",
  },
  ru: {
    title: "Резервные копии",
    folders: ["Последняя копия", "Вторая папка"],
    none: "пока нет",
    off: "Автоматические копии отключены.",
    when: "Копия делается в конце тура, каждые несколько минут игры и при остановке сервиса.",
    oneDisk: "Копии есть только на этом компьютере. Иногда скачивайте их или укажите флешку в --backup-to при запуске.",
    copiesHoldKeys: "В копиях лежат ключи сервера: никому не передавайте эту папку.",
    download: "Скачать",
    downloadTitle: "Скачать резервную копию",
    keysInside:
      "В файле все турниры этого сервера, имена игроков и ключи сервера. С ним можно войти как владелец, поэтому никому его не передавайте.",
    restore: "Восстановление: letopis restore FILE",
  },
});

/** @param {Folder} folder @param {number} index */
function folderLines({ path, last_made_at: made, fault }, index) {
  return [
    h(
      "p",
      `${t.folders[index]}: `,
      h("strong", made ? `${date(made)}, ${time(made)}` : t.none),
      path && [h("br"), h("small.quiet", path)],
    ),
    fault && notice("bad", fault),
  ];
}

/** A card that keeps itself up to date. @param {import("../../core/api.js").Api} api */
export function backupsCard(api) {
  const owner = api.token.role === "admin";
  const lines = h(".stack");

  async function refresh() {
    /** @type {{minutes: number, folders: Folder[]}} */
    const backups = await api.get("/v1/backups");
    const advice = backups.folders.length > 1 ? t.copiesHoldKeys : owner && t.oneDisk;
    if (backups.minutes) fill(lines, backups.folders.map(folderLines), h("p.quiet", t.when, " ", advice));
    else fill(lines, notice("warn", t.off));
  }

  function save() {
    const name = `letopis-${new Date().toISOString().slice(0, 16).replace(/[T:]/g, "-")}Z.letopis`;
    return api.download("/v1/backups/now", {}, name);
  }
  const onclick = () =>
    formDialog(t.downloadTitle, t.download, save, notice("warn", t.keysInside), h("p.quiet", t.restore));

  poll(refresh, REFRESH_MS)();
  return h(
    "section.card.stack",
    h(".row.spread", h("h2", t.title), owner && h("button", { onclick, "data-key": "backup" }, t.download)),
    lines,
  );
}
