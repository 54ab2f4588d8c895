// Styles for a part that is loaded only when it is wanted.

import { h } from "./dom.js";

/** Settles once the sheet is in use, or has failed to load. @param {URL} url */
export const loadStyles = ({ href }) =>
  new Promise((settle) => {
    if (document.querySelector(`link[href="${href}"]`)) settle(null);
    else document.head.append(h("link", { rel: "stylesheet", href, onload: settle, onerror: settle }));
  });
