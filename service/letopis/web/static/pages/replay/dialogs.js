// Disputing a ruling, sharing a moment, and auditing the record.

import { address } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { language } from "../../core/language.js";
import { connect } from "../../core/session.js";
import { dialog, field, formDialog, linkField } from "../../parts/forms.js";
import { rulingCard } from "../../parts/rulings.js";
import { seatField } from "../../parts/score.js";
import { notice } from "../../parts/states.js";
import { casePath } from "../../record/badges.js";
import { readOnlyLink } from "../../record/sharing.js";
import t from "./strings.js";

export function openDispute({ api, rules, view, path }, ruling) {
  async function submit(values) {
    const { id } = await api.post(`${path}/disputes`, { ...values, ruling: ruling.id });
    location.assign(casePath(view.id, id));
  }

  formDialog(
    t.disputeTitle,
    t.callJudge,
    submit,
    rulingCard(rules, ruling),
    seatField(t.claimant, rules, view, view.own_seats),
    field(t.claim, h("textarea", { name: "claim", required: true, rows: 4 })),
  );
}

function publicityButton({ view, path }) {
  const api = connect({ tournament: view.tournament });
  const makePublic = () => api.post(`${path}/make-public`).then(() => location.reload());
  const onclick = () => formDialog(t.makePublic, t.makePublic, makePublic, h("p", t.publicHint));
  return api.organiser && [readOnlyLink(api, view.id), h(".row", h("button", { onclick }, t.makePublic))];
}

export function openSharing({ view, path }, shot) {
  dialog(
    t.share,
    linkField(t.moment, address(location.pathname, shot)),
    view.public
      ? linkField(t.pictureLink, address(`${path}/board.png`, { ...shot, language }))
      : [notice("warn", t.private), publicityButton({ view, path })],
  );
}

export async function openAudit({ api, path }) {
  const audit = await api.get(`${path}/audit`);
  const part = ([name, title]) => {
    const { result, faults = [] } = audit[name];
    const tone = { passed: "good", failed: "bad" }[result];
    return h(
      "li",
      h(".row.spread", title, h("span.badge", { class: tone }, t.auditResults[result])),
      faults.map(({ seq, message }) => h("p.small", seq && `${seq}: `, message)),
    );
  };
  dialog(
    t.audit,
    audit.ok ? notice("good", t.sound) : notice("bad", t.unsound),
    h("ul.list", Object.entries(t.auditParts).map(part)),
    h("p", h("code", audit.hash)),
  );
}
