// Handing a person their token: they scan it from the organiser's screen.

import { Mistake } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { dialog, linkField } from "../../parts/forms.js";
import { localWarning, qrCode } from "../../parts/qr.js";
import t from "./strings.js";

/** Shows again the link that a player or a judge already has. A player whose link was revoked gets a new one. */
export async function showLinkOf(api, path, people, id) {
  const { name, link } = (await api.get(`${path}/links`))[people].find((each) => each.id === id);
  if (link) return showLink(name ?? id, link);
  if (people === "judges") throw new Mistake(t.linkRevoked);
  const tournament = path.split("/").pop();
  const { token } = await api.post("/v1/tokens", { role: "player", tournament, player: id });
  return showLink(name ?? id, `/tournaments/${tournament}#token=${token}`);
}

export function showLink(name, link) {
  dialog(
    name,
    localWarning(),
    h(".row", qrCode(link, t.personalLink), h("p.link-hint", t.linkHint)),
    linkField(t.link, link),
  );
}
