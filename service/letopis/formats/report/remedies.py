"""What a verdict or a correction did, for a reader who has no log at hand: the actions by name, and the score."""

from collections.abc import Mapping, Sequence

from letopis.engine.actions import Action
from letopis.engine.events import TurnStarted
from letopis.engine.phrases import Phrase, capital
from letopis.formats.board.scene import Scene
from letopis.record.bodies import ActionTaken, Corrected
from letopis.record.history import History, Place
from letopis.record.moves import PlayedMove
from letopis.record.remedies import Allow, Insert, Remedy, Replace, Rewind, Void


def score_text(scene: Scene, score: Mapping[str, float]) -> str:
    return " : ".join(map(scene.words.value, score.values()))


def what_was_done(scene: Scene, history: History, seq: int) -> str:
    """The remedies of entry `seq`, and what became of the score. Empty if there is nothing to tell."""
    body, moves = history.entry(seq).body, history.moves(seq - 1)
    assert isinstance(body, Corrected)
    orders = "; ".join(scene.say(_remedy(scene, history, moves, remedy)) for remedy in body.remedies)
    said = [Phrase("report.orders", orders=orders)] if orders else []
    before, after = (score_text(scene, history.game.state_at(each).exact_score) for each in (seq - 1, seq))
    if before != after:
        said.append(Phrase("report.rescored", before=before, after=after))
    return " ".join(map(scene.say, said))


def _remedy(scene: Scene, history: History, moves: Sequence[PlayedMove], remedy: Remedy) -> Phrase:
    def posted(seq: int, part: int = 0) -> str:
        return _posted(scene, history, moves, (seq, part))

    fields: dict[str, object]
    match remedy:
        case Void() | Allow():
            fields = {"action": posted(remedy.seq, remedy.part)}
        case Replace():
            fields = {"action": posted(remedy.seq, remedy.part), "new": _action(scene, remedy.action)}
        case Insert():
            fields = {"action": posted(remedy.after), "new": _action(scene, remedy.action)}
        case Rewind():
            fields = {"action": posted(remedy.to)}
        case _:
            seat, points = getattr(remedy, "seat", None), getattr(remedy, "points", 0)
            clause = getattr(remedy, "clause", None)
            fields = {"player": seat and scene.name(seat), "points": f"{points:+}", "clause": clause}
    return Phrase(f"report.remedy.{remedy.__struct_config__.tag}", **fields)


def _posted(scene: Scene, history: History, moves: Sequence[PlayedMove], place: Place) -> str:
    """The action at a place among `moves`, or one that was refused there. Any other entry goes by its number."""
    (seq, part), action = place, None
    if move := next((move for move in moves if (move.seq, move.part) == place), None):
        action = history.decided(move).action
    elif not part and seq <= history.game.seq and isinstance(body := history.entry(seq).body, ActionTaken):
        action = body.action
    events = (event for move in moves if (move.seq, move.part) < place for event in move.events)
    turn = max((event.turn for event in events if isinstance(event, TurnStarted)), default=0)
    when = f"{scene.words.term('game_turn').lower()} {turn}" if turn else scene.words.term("setup")
    return _action(scene, action, when) if action else scene.say(Phrase("report.entry", seq=seq, when=when))


def _action(scene: Scene, action: Action, when: str = "") -> str:
    """Such as "“Pass: Monk → Warden” (Anna, turn 2)"."""

    def named(fields: Sequence[str]) -> str:
        given = (getattr(action, field, None) for field in fields)
        values = (each for value in given for each in (value if isinstance(value, tuple) else [value]))
        return ", ".join(scene.name(each) for each in values if isinstance(each, str))

    roles = scene.mission.field_roles
    particulars = " → ".join(filter(None, [named(roles.heading), named(roles.targets)]))
    what = ": ".join(filter(None, [capital(scene.words.term(action.type)), particulars]))
    whose = ", ".join(filter(None, [action.actor and scene.name(action.actor), when]))
    return scene.say(Phrase("report.action", what=what, whose=whose or None))
