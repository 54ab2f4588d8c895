"""The turning points of each turn, found in the events and the display that every mission shares."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from letopis.engine.display import Figure, ScoreSheet
from letopis.engine.events import Event, MarkerDropped, MarkerTaken, PointsScored, SeatWithdrew, TurnStarted
from letopis.engine.phrases import Phrase
from letopis.engine.state import AnyState
from letopis.formats.board.scene import Scene
from letopis.formats.report.markup import Line
from letopis.record.history import History
from letopis.record.moves import line_of


@dataclass
class Turn:
    """`number` is 0 for the set-up, and None for what came after the end. `score` is as the turn left it."""

    number: int | None
    score: Mapping[str, int] = field(default_factory=dict)
    lines: list[Line] = field(default_factory=list)


def turns_of(scene: Scene, history: History) -> list[Turn]:
    """The play that is in force: what was undone or voided is not told."""
    if sheet := scene.display.sheet:
        return list(_reported_rounds(scene, sheet))
    turns, state = [Turn(0)], history.game.state_of([])
    fallen: set[str] = set()

    def close_turn() -> None:
        display = scene.mission.display(state)
        gone = [figure for figure in (*display.units, *display.models) if figure.gone]
        turns[-1].lines += _losses(scene, [figure for figure in gone if figure.id not in fallen])
        turns[-1].score = state.score
        fallen.update(figure.id for figure in gone)

    for move in line_of(history.game.past):
        if state.outcome and turns[-1].number is not None:
            close_turn()
            turns.append(Turn(None))
        for foul in move.fouls:
            lead = scene.say(Phrase("report.foul", player=foul.seat and scene.name(foul.seat)))
            turns[-1].lines.append(Line(f"{scene.words.ruling(foul)} ({foul.clause})", lead))
        events = list(move.events)
        scoring = (history.ruling(event.ruling) for event in events if isinstance(event, PointsScored))
        scorers = {subject for ruling in scoring if ruling for subject in ruling.subjects}
        for event in events:
            if isinstance(event, TurnStarted):
                close_turn()
                turns.append(Turn(event.turn))
            elif isinstance(event, MarkerTaken) and event.bearer in scorers:
                pass  # The ruling that scores tells of it.
            elif line := _turning_point(scene, history, state, event):
                turns[-1].lines.append(line)
            state = event.apply(state)
    close_turn()
    return turns


def counted(names: Iterable[str]) -> str:
    """Such as "Rhino, Trooper ×3"."""
    return ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in Counter(names).items())


def kind_of(scene: Scene, figure: Figure) -> str:
    """Its name, without what tells it from its namesakes."""
    named = scene.words.names.get(figure.id)
    return named.name if named else figure.id


def _turning_point(scene: Scene, history: History, before: AnyState, event: Event) -> Line | None:
    match event:
        case PointsScored() if event.points:
            ruling = history.ruling(event.ruling)
            why = f"{scene.words.ruling(ruling)} ({ruling.clause})" if ruling else ""
            return Line(why, _gain(scene, event.seat, event.points))
        case MarkerTaken():
            bearer = before.board.get(event.bearer)
            player = scene.name(bearer.seat) if bearer and bearer.seat else None
            phrase = Phrase(
                "report.taken", marker=scene.name(event.marker), bearer=scene.name(event.bearer), player=player
            )
        case MarkerDropped() if dropper := before.board[event.marker].bearer:
            phrase = Phrase("report.dropped", marker=scene.name(event.marker), bearer=scene.name(dropper))
        case SeatWithdrew():
            phrase = Phrase("report.forfeits" if event.forfeited else "report.concedes", player=scene.name(event.seat))
        case _:
            return None
    return Line(scene.say(phrase))


def _gain(scene: Scene, seat: str, points: int) -> str:
    return f"{scene.name(seat)} {points:+}"


def _losses(scene: Scene, lost: list[Figure]) -> Iterator[Line]:
    """A unit that is wiped out stands for its models."""
    wiped_out = {figure.id for figure in lost}
    for seat in scene.state.score:
        own = [each for each in lost if each.seat == seat and (each.unit == each.id or each.unit not in wiped_out)]
        if names := counted(kind_of(scene, figure) for figure in {each.id: each for each in own}.values()):
            yield Line(scene.say(Phrase("report.losses", player=scene.name(seat), lost=names)))


def _reported_rounds(scene: Scene, sheet: ScoreSheet) -> Iterator[Turn]:
    """Players may write a round's points down late, or amend them, so the sheet is read and not the events."""
    score = dict.fromkeys(scene.state.score, 0)
    for number, points in enumerate(sheet.rounds, 1):
        score = {seat: total + points.get(seat, 0) for seat, total in score.items()}
        yield Turn(number, score, [Line("", _gain(scene, seat, points[seat])) for seat in score if seat in points])
