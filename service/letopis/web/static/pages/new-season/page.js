import { ApiError } from "../../core/api.js";
import { fill, h, setTitle } from "../../core/dom.js";
import { connect } from "../../core/session.js";
import { form } from "../../parts/forms.js";
import { NEW_SEASON, seasonEditor } from "../../seasons/editor.js";
import t from "../../seasons/strings.js";

/** @param {HTMLElement} main */
export default async function (main) {
  const api = connect();
  if (!api.organiser) throw new ApiError(api.token ? 403 : 401);
  const editor = await seasonEditor(api, NEW_SEASON);
  const create = async () => location.assign(`/seasons/${(await api.post("/v1/seasons", editor.read())).id}`);
  setTitle(t.newSeason);
  fill(
    main,
    h(".stack.narrow", h("h1", t.newSeason), h("p.lede", t.newSeasonLede), form(t.create, create, editor.fields)),
  );
}
