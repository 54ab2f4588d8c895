// The reader's language, and numbers and times in it.

import { recall, remember } from "./storage.js";

export const LANGUAGES = { en: "English", ru: "Русский" };

const wanted = [recall("language"), ...navigator.languages.map((tag) => tag.slice(0, 2))];
export const language = wanted.find((code) => code in LANGUAGES) ?? "en";
const locale = language === "en" ? "en-GB" : language;

export function switchLanguage(code) {
  remember("language", code);
  location.reload();
}

/** The strings of the reader's language, from `{en, ru}`. */
export const pick = (strings) => strings[language];

/** "2 turns", "5 ходов". English needs no `many`. */
export function plural(count, one, few, many = few) {
  const form = new Intl.PluralRules(locale).select(count);
  return `${number(count)} ${{ one, many }[form] ?? few}`;
}

export const number = (value, maximumFractionDigits = 3, minimumFractionDigits = 0) =>
  value.toLocaleString(locale, { maximumFractionDigits, minimumFractionDigits }).replace("-", "−");
export const time = (moment) => new Date(moment).toLocaleTimeString(locale, { timeStyle: "short" });
export const date = (moment) => new Date(moment).toLocaleDateString(locale, { dateStyle: "medium" });
