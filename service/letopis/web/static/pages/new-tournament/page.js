import { ApiError } from "../../core/api.js";
import { fill, h, setTitle } from "../../core/dom.js";
import { allRules } from "../../core/missions.js";
import { connect } from "../../core/session.js";
import { checkbox, form } from "../../parts/forms.js";
import { failure } from "../../parts/states.js";
import { detailsEditor } from "../../tournament/day/details.js";
import { settingsEditor } from "../../tournament/settings-editor.js";
import t from "./strings.js";

const USUAL = {
  system: "swiss",
  rounds: [{}, {}, {}],
  scoring: { points: "result", win: 3, draw: 1, loss: 0, places: [3, 1, 0] },
  tiebreaks: ["sos", "esos", "victory_point_difference"],
  remainder: "byes",
  vary_tables: true,
};

export default async function (main) {
  const api = connect();
  setTitle(t.title);
  if (!api.organiser) return fill(main, failure(new ApiError(401), t.organisersOnly));
  const settings = await settingsEditor(await allRules(api, null, ["options"]), "", USUAL);

  const details = detailsEditor();

  async function create(values) {
    const described = Object.values(details.read()).some((value) => value !== null);
    const day = { ...(described && { details: details.read() }), ...("sealed" in values && { sealed_lists: true }) };
    const { id } = await api.post("/v1/tournaments", { ...settings.read(), ...day, public: "public" in values });
    location.assign(`/tournaments/${id}/desk`);
  }

  const folded = h(".stack.folded", details.fields, checkbox("sealed", t.sealed));
  const about = h("details", h("summary", t.details), folded);
  const visibility = h("div", checkbox("public", t.public, true), h("small.quiet", t.publicHint));
  const past = h("a", { href: "/tournaments/import" }, t.importPast);
  fill(main, h(".page-head", h("h1", t.title), past), h(".card", form(t.create, create, settings.fields, about, visibility)));
}
