import { pick } from "../../core/language.js";

/** @typedef {(title: string, version: number) => string} OfVersion */

export default pick({
  en: {
    title: "Write a mission",
    lede: "Start from the example that is most like yours, and change its id, title and rules.",
    needsOrganiser: "Missions are written with an organiser’s token. Open the owner’s link, or sign in.",
    startFrom: "Start from",
    choose: "Choose a mission…",
    own: "Your missions",
    examples: "Examples",
    others: "Other organisers’ missions",
    orFile: "Or open a file",
    file: "The mission’s file",
    unsaved: "Replace your draft?",
    unsavedAdvice: "It has changes that have not been saved.",
    replace: "Replace it",
    sound: "No mistakes.",
    line: (/** @type {number} */ number) => `Line ${number}`,
    outdated: "The sheet will catch up once the mistakes are mended.",
    mendFirst: "Mend the mistakes first.",
    save: "Save",
    play: "Play it now",
    print: "Print",
    download: "Download",
    saveTitle: "Save the mission",
    firstVersion: (/** @type {string} */ id) => `It will be added to your missions as ${id}.`,
    /** @type {OfVersion} */
    nextVersion: (title, version) =>
      `This will be version ${version} of your “${title}”. Games and tournaments that have begun keep theirs. ` +
      "To add it as another mission, change its id.",
    public: "Anyone may read it and play it, in every version",
    /** @type {OfVersion} */
    saved: (title, version) => `“${title}” is saved as version ${version}.`,
    newGame: "Start a game",
    itsPage: "Open its page",
  },
  ru: {
    title: "Своя миссия",
    lede: "Возьмите пример, который больше всего похож на вашу миссию, и поменяйте в нём id, название и правила.",
    needsOrganiser: "Чтобы писать миссии, нужен токен организатора. Откройте ссылку владельца или войдите.",
    startFrom: "Взять за основу",
    choose: "Выберите миссию…",
    own: "Ваши миссии",
    examples: "Примеры",
    others: "Миссии других организаторов",
    orFile: "Или открыть файл",
    file: "Файл миссии",
    unsaved: "Заменить черновик?",
    unsavedAdvice: "В нём есть несохранённые изменения.",
    replace: "Заменить",
    sound: "Ошибок нет.",
    line: (/** @type {number} */ number) => `Строка ${number}`,
    outdated: "Лист миссии обновится, когда ошибки будут исправлены.",
    mendFirst: "Сначала исправьте ошибки.",
    save: "Сохранить",
    play: "Сыграть сейчас",
    print: "Печать",
    download: "Скачать",
    saveTitle: "Сохранить миссию",
    firstVersion: (/** @type {string} */ id) => `Она появится среди ваших миссий как ${id}.`,
    /** @type {OfVersion} */
    nextVersion: (title, version) =>
      `Это будет версия ${version} вашей миссии «${title}». Начатые партии и турниры останутся на своих версиях. ` +
      "Чтобы добавить её как другую миссию, поменяйте id.",
    public: "Читать её и играть в неё может любой, в любой версии",
    /** @type {OfVersion} */
    saved: (title, version) => `Миссия «${title}» сохранена как версия ${version}.`,
    newGame: "Начать партию",
    itsPage: "Открыть её страницу",
  },
});
