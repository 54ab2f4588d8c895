import { bench } from "../../bench/bench.js";
import { fill, h, setTitle } from "../../core/dom.js";
import { coalesced, follow } from "../../core/live.js";
import { rulesOfGame } from "../../core/missions.js";
import { connectToGame } from "../../core/session.js";
import { disputePhotos } from "../../photos/gallery.js";
import { exactScore, gameTitle, matchName, scoreLine, scoreboard } from "../../parts/score.js";
import { notice } from "../../parts/states.js";
import { disputeBadge, isWaiting } from "../../record/badges.js";
import record from "../../record/strings.js";
import { evidence } from "./evidence.js";
import { hearing } from "./hearing.js";
import t from "./strings.js";

/** On appeal each choice says what becomes of the `first` verdict, since "uphold" alone would seem to mean it. */
function findingControl(first) {
  const label = (value, plain) => (first ? t.onAppeal[value === first.finding ? "keep" : "reverse"][value] : plain);
  const choice = (value, plain) =>
    h("label.check", h("input", { type: "radio", name: "finding", value, required: true }), label(value, plain));
  return h(
    "fieldset",
    h("legend.visually-hidden", t.finding),
    choice("upheld", t.uphold),
    choice("overturned", t.overturn),
  );
}

export default async function (main, { game: id, dispute: number }) {
  const path = `/v1/games/${id}/disputes/${number}`;
  const official = await connectToGame(id, "official");
  // A judge who plays in this game is here as a player.
  const playsHere = official.view.seats.some((seat) => seat.player_id && seat.player_id === official.api.token?.player);
  const { api, view } = playsHere && official.api.official ? await connectToGame(id, "player") : official;
  const [rules, file] = await Promise.all([rulesOfGame(api, view.id), api.get(`${path}/case-file`)]);
  const game = { api, rules, view };
  const [status, score, thread, judging] = [h("span"), h("div"), h("section.stack"), h("section.card.stack")];
  const judge = api.official && !playsHere && !view.imported;
  const done = h("div", { role: "status", tabindex: -1 });
  const photos = h(".case-photos");
  let remedies = null;
  let verdictsDrawn = 0;

  const [eyebrow, exhibits] = [h("p.eyebrow"), h(".case")];
  const court = h(".court.stack", score, thread, done, judging);

  async function drawEvidence(from) {
    verdictsDrawn = from.dispute.verdicts.length;
    fill(eyebrow, `${t.dispute} · ${matchName(rules, game.view)} · ${gameTitle(rules, game.view)}`);
    fill(exhibits, await evidence(game, from, photos), court);
  }

  const refresh = coalesced(async () => {
    const [dispute, now] = await Promise.all([api.get(path), api.get(`/v1/games/${id}`)]);
    if (matchName(rules, now) !== matchName(rules, game.view) || dispute.verdicts.length !== verdictsDrawn) {
      game.view = now;
      await drawEvidence(await api.get(`${path}/case-file`));
    }
    draw(dispute, now);
  });

  async function given({ dispute, ...after }) {
    const said = `${record.findings[dispute.verdicts.at(-1).finding]}. ${t.scoreNow(scoreLine(view, exactScore(after)))}`;
    fill(done, notice("good", h("p", h("strong", t.given), " ", said), h("a", { href: "/judge" }, t.toQueue)));
    await refresh();
    done.focus();
  }

  function draw(dispute, now) {
    fill(status, disputeBadge(dispute));
    fill(score, scoreboard(rules, now));
    fill(photos, disputePhotos({ ...game, view: now }, dispute, refresh));
    fill(thread, hearing({ ...game, view: now }, dispute, { path, judge, onChange: refresh }));
    const heardBefore = dispute.verdicts.some((verdict) => verdict.judge === api.token?.id);
    if (!judge || !isWaiting(dispute) || heardBefore) {
      remedies = null;
      fill(judging, judge && isWaiting(dispute) && notice("warn", t.otherJudge));
    } else if (remedies) {
      // The bench stays, so that a statement which comes in does not wipe what the judge has typed.
      remedies.refresh();
    } else {
      // A refused action has nothing to void.
      const type = file.ruling.verdict === "violated" ? "allow" : "void";
      const about = { type, seq: file.seq, part: file.part, clause: dispute.clause };
      remedies = bench(game, {
        path: `${path}/verdict`,
        about,
        heading: findingControl(dispute.verdicts[0]),
        appealed: dispute.verdicts[0],
        submitLabel: t.give,
        onDone: given,
      });
      fill(judging, h("h2", t.verdict), remedies.element);
    }
  }

  const seated = view.own_seats.length > 0 && !api.official;
  draw(file.dispute, file.now);
  await drawEvidence(file);
  setTitle(`${t.dispute}: ${file.dispute.title}`);
  fill(
    main,
    h(
      ".page-head",
      h("div", eyebrow, h(".row", h("h1", file.dispute.title), status)),
      h(
        ".row",
        seated && h("a.button.primary", { href: `/games/${id}/table` }, t.toTable),
        h("a.button", { href: `/games/${id}?ruling=${file.ruling.id}` }, t.replay),
      ),
    ),
    exhibits,
  );
  follow(api, `/v1/games/${id}/stream`, { after: file.now.seq, onChange: refresh });
}
