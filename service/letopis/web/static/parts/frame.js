// What stands above and below every page.

import { h } from "../core/dom.js";
import { LANGUAGES, language, switchLanguage } from "../core/language.js";
import { heldTokens } from "../core/session.js";
import { openAccess } from "./access.js";
import t from "./strings.js";

const EMBLEM = new URL("../emblem.svg", import.meta.url).href;

function section(href, label) {
  return h("a", { href, "aria-current": location.pathname.startsWith(href) ? "page" : null }, label);
}

export function masthead() {
  const other = Object.keys(LANGUAGES).find((code) => code !== language);
  const [newest] = heldTokens();
  return h(
    "header.masthead.no-print",
    h("a.skip", { href: "#main" }, t.skip),
    h("a.brand", { href: "/" }, h("img", { src: EMBLEM, alt: "", width: 32, height: 32 }), t.name),
    h(
      "nav",
      { "aria-label": t.sections },
      section("/games/new", t.play),
      section("/judge", t.judge),
      section("/missions", t.missions),
    ),
    h(
      ".tools",
      h("button.plain", { lang: other, onclick: () => switchLanguage(other) }, LANGUAGES[other]),
      h("button.plain", { onclick: openAccess }, newest ? t.roles[newest.role] : t.signIn),
    ),
  );
}

export const footer = () => h("footer.colophon.no-print", h("span", t.motto), h("a", { href: "/docs" }, t.reference));
