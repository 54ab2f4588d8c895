import { bench } from "../../bench/bench.js";
import { ApiError } from "../../core/api.js";
import { fill, h, setTitle } from "../../core/dom.js";
import { rulesOfGame } from "../../core/missions.js";
import { connectToGame } from "../../core/session.js";
import { boardPicture } from "../../parts/board.js";
import { matchName, scoreboard } from "../../parts/score.js";
import t from "./strings.js";

export default async function (main, { game: id }) {
  const { api, view } = await connectToGame(id, "official");
  if (!api.official) throw new ApiError(api.token ? 403 : 401);
  const board = boardPicture(api, id);
  const [rules] = await Promise.all([rulesOfGame(api, view.id), board.show()]);
  const replay = `/games/${id}`;
  const remedies = bench(
    { api, rules, view },
    { path: `/v1/games/${id}/corrections`, submitLabel: t.apply, onDone: () => location.assign(replay) },
  );
  setTitle(t.title);
  fill(
    main,
    h(
      ".page-head",
      h(
        ".stack.tight",
        h("p.eyebrow", h("a", { href: replay }, matchName(rules, view))),
        h("h1", t.title),
        h("p.lede", t.lede),
      ),
    ),
    h(".columns", h(".stack", scoreboard(rules, view), board.element), h(".card", remedies.element)),
  );
}
