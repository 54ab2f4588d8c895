// What a page says when it has nothing else to show. Each state tells the reader what to do.

import { ApiError, Mistake } from "../core/api.js";
import { fill, h, sentence } from "../core/dom.js";
import { openAccess } from "./access.js";
import t from "./strings.js";

const TOAST_MS = 6000;
const TROUBLES = { 0: "offline", 401: "unknown", 403: "forbidden", 404: "missing", 429: "busy", 503: "busy" };

export const loading = () => h("p.loading", { role: "status" }, t.loading);

export function emptyState(title, advice, ...actions) {
  return h(".state", h("p.state-title", title), h("p.quiet", advice), actions.length > 0 && h(".row", actions));
}

export const notice = (tone, ...children) => h(`.notice.${tone}`, { role: tone === "bad" ? "alert" : null }, children);

function troubleOf(error) {
  if (!(error instanceof ApiError)) console.error(error);
  return TROUBLES[error.status] ?? "broken";
}

/** Why a request was not done, with the service's own reason where it gave one. */
export function errorText(error) {
  if (error instanceof Mistake) return error.message;
  if (error.detail && !error.transient && error.status !== 401)
    return `${t.notAccepted} ${error.problem.field ? error.detail : sentence(error.detail)}`;
  return t.troubles[troubleOf(error)].join(". ");
}

/** In place of a page that could not be drawn. */
export function failure(error, advice = null) {
  // The address asks for a revision, a version or a moment that there is not, and the service has said which.
  const isAsked = error.status === 400 && new URLSearchParams(location.search).has(error.problem.field);
  if (isAsked) advice ??= sentence(error.detail.replace(`${error.problem.field}: `, ""));
  // A link that was cut short holds a malformed id.
  const trouble = error.status === 400 ? "missing" : troubleOf(error);
  const [title, usualAdvice] = t.troubles[trouble];
  const reload = () => location.reload();
  const locked = ["unknown", "forbidden", "missing"].includes(trouble);
  if (trouble === "offline") addEventListener("online", reload);
  return h(
    ".state",
    h("h1.state-title", title),
    h("p.quiet", advice ?? usualAdvice),
    h(
      ".row",
      !isAsked && h("button.primary", { onclick: locked ? openAccess : reload }, locked ? t.signIn : t.retry),
      h("a.button", { href: "/" }, t.home),
    ),
  );
}

export function toast(text) {
  document.querySelector(".toast")?.remove();
  const element = h("p.toast.no-print", { role: "status" }, text);
  showOnTop(element);
  setTimeout(() => element.remove(), TOAST_MS);
}

/** An open dialog covers everything outside it, and takes what is inside it away when it closes. */
function showOnTop(element) {
  const sheet = [...document.querySelectorAll("dialog[open]")].at(-1);
  (sheet ?? document.querySelector("main").parentNode).append(element);
  sheet?.addEventListener("close", () => element.parentNode && showOnTop(element));
}

export function connectionBadge() {
  const element = h("span.connection.no-print", { role: "status" });
  const trouble = (refusal) => (refusal ? h("span.badge.bad", t.signedOut) : h("span.badge.warn", t.reconnecting));
  const set = (online, refusal = null) => fill(element, online ? h("span.badge.good.live", t.live) : trouble(refusal));
  return { element, set };
}
