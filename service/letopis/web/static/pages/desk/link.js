// Handing a person their token: they scan it from the organiser's screen.

import { h } from "../../core/dom.js";
import { dialog, linkField } from "../../parts/forms.js";
import { localWarning, qrCode } from "../../parts/qr.js";
import t from "./strings.js";

export function showLink(name, path, token) {
  const link = `${path}#token=${token}`;
  dialog(
    name,
    localWarning(),
    h(".row", qrCode(link, t.personalLink), h("p.link-hint", t.linkHint)),
    linkField(t.link, link),
  );
}
