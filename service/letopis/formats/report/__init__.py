"""A battle report for a forum: the result, the armies, each turn's turning points, a chart, and the verdicts."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle, dropwhile

from letopis.engine.display import Figure
from letopis.engine.events import GameEnded
from letopis.engine.mission import places
from letopis.engine.phrases import Phrase, capital
from letopis.formats.board.scene import Scene
from letopis.formats.report.markup import Block, Bullets, Drawing, Heading, Line, Link, Markup, Quote, write
from letopis.formats.report.remedies import score_text, what_was_done
from letopis.formats.report.turns import Turn, counted, kind_of, turns_of
from letopis.formats.text import shorten
from letopis.record.bodies import GameCorrected
from letopis.record.history import History
from letopis.record.texts import Texts

_LONGEST_BAR = 24
_LONGEST_CLAUSE = 240
_INKS = "█▒▓░#="


@dataclass(frozen=True)
class Addresses:
    """Where anyone can see a public game. `photos` are by turn, and `evidence` is the photos of each dispute."""

    replay: str
    board: str
    photos: Mapping[int, Sequence[str]] = field(default_factory=dict)
    evidence: Mapping[int, Sequence[str]] = field(default_factory=dict)


def write_report(scene: Scene, history: History, texts: Texts, addresses: Addresses | None, markup: Markup) -> str:
    """`texts` holds the words of claims and verdicts. A private game has no `addresses`, and so no links."""
    turns = turns_of(scene, history)
    sections = {
        Phrase("report.armies"): _armies(scene),
        Phrase("report.course"): _course(scene, turns, addresses.photos if addresses else {}),
        Phrase("report.chart"): _chart(scene, turns),
        Phrase("report.sources"): _sources(scene, history),
        Phrase("report.verdicts"): _verdicts(scene, history, texts, addresses.evidence if addresses else {}),
        Phrase("report.result"): _result(scene, history, addresses),
    }
    blocks: list[Block] = [Heading(1, headline(scene)), Line(f"{history.entry(1).time:%Y-%m-%d} · {standing(scene)}")]
    for title, section in sections.items():
        if body := list(section):
            blocks += [Heading(2, scene.say(title)), *body]
    return write(blocks, markup)


def headline(scene: Scene) -> str:
    return f"{scene.title}: {' – '.join(map(scene.name, scene.state.score))}"


def standing(scene: Scene) -> str:
    """Such as "2 : 1 · Winner: Anna · points"."""
    return f"{score_text(scene, scene.state.exact_score)} · {scene.moment}"


def _turn_name(scene: Scene, number: int | None) -> str:
    if number is None:
        return scene.say(Phrase("report.after"))
    return capital(f"{scene.words.term('game_turn')} {number}" if number else scene.words.term("setup"))


def _armies(scene: Scene) -> Iterator[Block]:
    display = scene.display
    members: dict[str | None, list[Figure]] = defaultdict(list)
    for model in display.models:
        members[model.unit].append(model)

    def unit_line(unit: Figure) -> Line:
        name, models = kind_of(scene, unit), members[unit.id]
        kinds = [model.name or name for model in models]
        if set(kinds) <= {name}:
            return Line(counted(kinds or [name]))
        return Line(f"{name}: {counted(kinds)}")

    for seat in scene.state.score:
        lines = [unit_line(unit) for unit in display.units if unit.seat == seat]
        if loners := [kind_of(scene, model) for model in members[None] if model.seat == seat]:
            lines.append(Line(counted(loners)))
        if lines:
            yield from (Heading(3, scene.name(seat)), Bullets(lines))


def _course(scene: Scene, turns: Sequence[Turn], photos: Mapping[int, Sequence[str]]) -> Iterator[Block]:
    pictures: dict[int | None, Sequence[str]] = dict(photos.items())
    caption = scene.say(Phrase("report.photo"))
    for turn in turns:
        shown = pictures.pop(turn.number, ())
        if turn.number or turn.lines or shown:
            yield Heading(3, f"{_turn_name(scene, turn.number)} · {score_text(scene, turn.score)}")
            yield Bullets(turn.lines) if turn.lines else Line(scene.say(Phrase("report.quiet")))
            yield from (Link(caption, url, picture=True) for url in shown)
    # Those of a turn that was taken back, or that has no line on the score sheet.
    yield from (Link(caption, url, picture=True) for urls in pictures.values() for url in urls)


def _chart(scene: Scene, turns: Sequence[Turn]) -> Iterator[Block]:
    """Bars of text, which need no picture and so no server. Names stand outside the drawing, in its key."""
    scoring = dropwhile(lambda turn: not any(turn.score.values()), turns)
    rows: dict[str, Mapping[str, float]] = {str(turn.number): turn.score for turn in scoring if turn.number}
    final = scene.state.exact_score
    if final not in [*rows.values()][-1:]:
        rows[scene.say(Phrase("report.total"))] = final
    greatest = max(abs(points) for score in rows.values() for points in score.values())
    if not greatest:
        return
    inks = dict(zip(final, cycle(_INKS), strict=False))
    scale, margin = min(6, _LONGEST_BAR / greatest), max(map(len, rows))

    def bar(seat: str, points: float) -> str:
        length = max(1, round(points * scale)) if points > 0 else 0
        return f"│{inks[seat] * length} {scene.words.value(points)}"

    drawing = []
    for label, score in rows.items():
        for index, seat in enumerate(score):
            drawing.append(f"{'' if index else label:>{margin}} {bar(seat, score[seat])}")
        drawing.append(f"{'':>{margin}} │")
    yield Line(" · ".join(f"{ink * 2} {scene.name(seat)}" for seat, ink in inks.items()))
    yield Drawing(drawing[:-1])


def _clause_text(scene: Scene, id: str) -> str:
    clause = scene.words.clauses.get(id)
    return shorten(clause.text, _LONGEST_CLAUSE) if clause else scene.words.title(id)


def _sources(scene: Scene, history: History) -> Iterator[Block]:
    """Each clause that gave points, in its own words, since a forum's readers do not have the mission at hand."""
    totals: dict[str, dict[str, int]] = defaultdict(lambda: dict.fromkeys(scene.state.score, 0))
    for scored in () if scene.display.sheet else history.points():
        if ruling := history.ruling(scored.ruling):
            totals[ruling.clause][scored.seat] += scored.points
    if totals:
        yield Bullets(
            [Line(_clause_text(scene, id), f"{id} · {score_text(scene, each)}") for id, each in totals.items()]
        )


def _verdicts(scene: Scene, history: History, texts: Texts, evidence: Mapping[int, Sequence[str]]) -> Iterator[Block]:
    def quoted(digest: str) -> Quote:
        return Quote(texts.get(digest) or scene.say(Phrase("history.erased_text")))

    def decided(lead: Phrase, seq: int, reason: str) -> tuple[Block, Block]:
        return Line(what_was_done(scene, history, seq), scene.say(lead)), quoted(reason)

    for dispute in history.game.disputes.values():
        yield Heading(3, f"{dispute.clause} · {scene.words.title(dispute.clause)}")
        ruling = history.ruling(dispute.ruling)
        lead = scene.say(Phrase("report.claim", player=scene.name(dispute.seat)))
        yield from (Line(scene.words.ruling(ruling) if ruling else "", lead), quoted(dispute.statements[0].text))
        yield from (Link(scene.say(Phrase("report.photo")), url, picture=True) for url in evidence.get(dispute.id, ()))
        for appeal, verdict in enumerate(dispute.verdicts):
            finding = Phrase("report.upheld" if verdict.finding == "upheld" else "report.overturned")
            by = Phrase("report.on_appeal" if appeal else "report.verdict", finding=finding)
            yield from decided(by, verdict.seq, verdict.reason)
        if dispute.waiting or dispute.status == "withdrawn":
            yield Line(scene.say(Phrase("report.waiting" if dispute.waiting else "report.withdrawn")))
    for seq, correction in corrections_in(history).items():
        by = Phrase("report.agreed" if correction.proposal else "report.correction")
        yield from decided(by, seq, correction.reason)


def corrections_in(history: History) -> dict[int, GameCorrected]:
    """Those that changed play with no dispute, by their entries."""
    bodies = {seq: history.entry(seq).body for seq in history.game.corrections}
    return {seq: body for seq, body in bodies.items() if isinstance(body, GameCorrected)}


def _why_it_ended_so(scene: Scene, history: History) -> Iterator[Block]:
    """What led to the last ruling of the ending, for a mission that asks for more than the higher score."""
    endings = [move for move in history.moves() if any(isinstance(event, GameEnded) for event in move.events)]
    for last in history.decided(endings[-1]).rulings[-1:] if endings else ():
        yield from (Line(f"{scene.words.ruling(cause)} ({cause.clause})") for cause in history.causes(last)[:1])


def _result(scene: Scene, history: History, addresses: Addresses | None) -> Iterator[Block]:
    outcome, score = scene.state.outcome, scene.state.exact_score
    placing = outcome.placing if outcome else {}

    def line(seat: str) -> Line:
        said = Phrase("report.points", points=score[seat], place=placing.get(seat) if len(score) > 2 else None)
        return Line(scene.say(said), f"{scene.name(seat)}:")

    yield Line("", scene.moment) if outcome else Line(scene.say(Phrase("report.unfinished")))
    if outcome and outcome.reason == "points" and outcome.placing != places(score):
        yield from _why_it_ended_so(scene, history)
    yield Bullets([line(seat) for seat in sorted(score, key=lambda seat: placing.get(seat, len(score)))])
    if history.game.provisional:
        yield Line(scene.say(Phrase("report.provisional")))
    if addresses:
        if scene.mission.has_board:
            yield Link(scene.say(Phrase("report.board")), addresses.board, picture=True)
        yield Link(scene.say(Phrase("report.replay")), addresses.replay)
