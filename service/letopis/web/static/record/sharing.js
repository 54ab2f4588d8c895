// Showing a game to others: a battle report for a forum, and a read-only link to a private game.

import { fill, h } from "../core/dom.js";
import { language, pick } from "../core/language.js";
import { actionButton, dialog, field, linkField, segmented } from "../parts/forms.js";
import { localWarning, qrCode } from "../parts/qr.js";
import { errorText, notice, toast } from "../parts/states.js";

/** @typedef {import("../core/api.js").Api} Api */

const t = pick({
  en: {
    report: "Battle report",
    markup: "Markup",
    text: "The text of the post",
    copy: "Copy",
    copied: "The report is copied.",
    selected: "The report is selected: copy it by hand.",
    saveText: "Save the text",
    savePicture: "Save the board as a picture",
    private: "This game is private, so the report has no links or pictures. Save the board, and attach it to the post.",
    link: "Read-only link",
    linkHint: "Whoever has it can read this game, with its names and photos, and can change nothing.",
    makeLink: "Make a read-only link",
    revoke: "Revoke the link",
  },
  ru: {
    report: "Отчёт о битве",
    markup: "Разметка",
    text: "Текст сообщения",
    copy: "Скопировать",
    copied: "Отчёт скопирован.",
    selected: "Отчёт выделен: скопируйте его вручную.",
    saveText: "Сохранить текст",
    savePicture: "Сохранить стол картинкой",
    private: "Партия закрыта, поэтому в отчёте нет ссылок и картинок. Сохраните стол и приложите его к сообщению.",
    link: "Ссылка для просмотра",
    linkHint: "По ней можно читать партию, с именами и фотографиями, но нельзя ничего изменить.",
    makeLink: "Создать ссылку для просмотра",
    revoke: "Отозвать ссылку",
  },
});

const MARKUPS = [
  ["bbcode", "BBCode"],
  ["markdown", "Markdown"],
];

/** @param {{ api: Api, view: { id: string, public: boolean } }} game */
export async function openReport({ api, view }) {
  const path = `/v1/games/${view.id}`;
  const box = h("textarea.report", { readonly: true, rows: 10 });
  let [[format]] = MARKUPS;
  /** @param {string} chosen */
  async function show(chosen) {
    format = chosen;
    box.value = "";
    const text = await api.text(`${path}/report`, { format });
    if (chosen === format) box.value = text;
  }
  const choose = (/** @type {string} */ chosen) => show(chosen).catch((error) => toast(errorText(error)));

  // Plain http has no clipboard API, but browsers still copy a selection at a tap.
  function copy() {
    box.focus();
    box.setSelectionRange(0, box.value.length);
    toast(document.execCommand("copy") ? t.copied : t.selected);
  }

  const saveText = () =>
    api.download(`${path}/report`, { format }, `report-${view.id}.${format === "markdown" ? "md" : "txt"}`);
  const savePicture = () => api.download(`${path}/board.png`, { language }, `board-${view.id}.png`);
  await show(format);
  dialog(
    t.report,
    h(".row", segmented(t.markup, MARKUPS, format, choose)),
    field(t.text, box),
    h(
      ".row",
      h("button.primary", { onclick: copy }, t.copy),
      actionButton("button", t.saveText, saveText),
      actionButton("button", t.savePicture, savePicture),
    ),
    view.public ? localWarning() : h("p.quiet.small", t.private),
  );
  box.setSelectionRange(0, 0);
  box.scrollTop = 0;
}

/**
 * @param {Api} api The organiser's.
 * @param {string} game
 */
export function readOnlyLink(api, game) {
  const route = `/v1/games/${game}/spectator-link`;
  const element = h(".stack.tight");
  /** @type {(label: string, request: () => Promise<any>) => HTMLElement} */
  const button = (label, request) =>
    h(
      ".row",
      actionButton("button", label, () => request().then(draw), { "data-key": "link" }),
    );

  /** @param {{ link: string | null } | null} answer */
  function draw(answer) {
    const link = answer?.link;
    fill(
      element,
      link && [linkField(t.link, link), qrCode(link, t.link), localWarning()],
      link ? button(t.revoke, () => api.delete(route)) : button(t.makeLink, () => api.post(route)),
      h("p.quiet.small", t.linkHint),
    );
  }

  api.get(route).then(draw, (/** @type {Error} */ error) => fill(element, notice("bad", errorText(error))));
  return element;
}
