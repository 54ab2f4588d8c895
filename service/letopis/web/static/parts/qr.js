// QR codes of links to this service.

import { Api } from "../core/api.js";
import { fill, h, picture } from "../core/dom.js";
import { notice } from "./states.js";
import t from "./strings.js";

// One at a time: a large event has a thousand slips, and a browser refuses that many requests at once.
let queue = Promise.resolve();

export function qrCode(link, label) {
  const element = h(".qr", { role: "img", "aria-label": label });
  const body = new URL(link, location.origin).href;
  queue = queue
    .then(() => new Api().send("POST", "/qr", { body }))
    .then(async (response) => fill(element, picture(await response.text())))
    .catch(() => fill(element, t.qrFailed));
  return element;
}

/** Settles when every code asked for so far is drawn. */
export const qrCodesDrawn = () => queue;

/** Whether the page is at an address that only this computer has. */
export const isLocal = () => /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);

export const localWarning = () => isLocal() && notice("warn.no-print", t.local);
