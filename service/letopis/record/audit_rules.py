"""The audit of the rules: every entry is decided again, and compared with the log."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from letopis.engine.game import prepare
from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid
from letopis.record.alternatives import opening_decided
from letopis.record.audit_dice import DiceAudit
from letopis.record.bodies import (
    ActionPlayed,
    ActionTaken,
    CorrectionAnswered,
    CorrectionProposed,
    DisputeOpened,
    GameBody,
    GameCorrected,
    GameEntry,
    GameOpened,
    PlayUndone,
    VerdictGiven,
    read_game_entry,
)
from letopis.record.disputes import OutOfOrder
from letopis.record.entries import Broken
from letopis.record.findings import Check, Fault, failed
from letopis.record.game import Game, opened, replay
from letopis.record.hearings import InConflict, remedied
from letopis.record.history import History
from letopis.record.moves import MISFITS, PlayedMove, faces_of
from letopis.record.play import rule_on
from letopis.record.proposals import answered, proposed
from letopis.record.redeciding import NeverRolled, RecordedDice
from letopis.record.spool import Spool, SpooledEvents


class PlayAudit:
    """Decides each entry again as it is read. It is `stuck` once an entry cannot even be folded."""

    def __init__(self, lines: Sequence[bytes]) -> None:
        self.game: Game | None = None
        self.dice = DiceAudit()
        self.stuck = False
        self._lines = lines
        self._faults: list[Fault] = []

    def take(self, line: bytes) -> None:
        if self.stuck:
            return
        try:
            entry = read_game_entry(line, len(self._lines))
            after = opened(entry, line) if self.game is None else replay([line], self.game)
        except Broken as broken:
            self._faults.append(Fault(broken.seq, broken.message))
            self.stuck = True
            return
        self.dice.take(entry, after)
        if difference := _difference(entry, History(self._lines, self.game or after)):
            self._faults.append(Fault(entry.seq, difference))
        if (
            isinstance(self._lines, Spool)
            and isinstance(entry.body, ActionPlayed)
            and isinstance(after.past, PlayedMove)
        ):
            after = replace(after, past=replace(after.past, events=SpooledEvents(self._lines, entry.seq)))
        self.game = after

    def check(self) -> Check:
        if self._faults or self.game is None:
            return failed(self._faults)
        mission = self.game.mission
        return Check("passed", Phrase("audit.rules.passed", revision=mission.revision, mission=mission.id))


def _difference(entry: GameEntry, before: History) -> Phrase | None:
    """How an entry departs from what the rules give after the ones `before` it."""
    try:
        expected = _expected(entry, before)
    except NeverRolled:
        return Phrase("audit.rules.never_rolled")
    except InConflict as error:
        return Phrase("audit.rules.refused", fault=Phrase("audit.rules.conflict", seq=error.conflicts[0].place[0]))
    except (Broken, Invalid, OutOfOrder) as error:
        return Phrase("audit.rules.refused", fault=error.args[0])
    except MISFITS as error:
        return Phrase("audit.rules.inapplicable", english=repr(error))
    if entry == expected:
        return None
    recorded, due = (msgspec.json.decode(msgspec.json.encode(each)) for each in (entry, expected))
    found = _first_difference(recorded, due, "")
    return found and Phrase("audit.rules.differs", difference=found)


def _expected(entry: GameEntry, before: History) -> GameEntry:
    """The entry as this build would have written it, given the same request. Seeds are the dice's affair."""
    game, body = before.game, entry.body
    match body:
        case GameOpened():
            if body.forked_from is None and (body.actions or body.draws):
                raise OutOfOrder(Phrase("audit.rules.not_a_fork"))
            prepared = replace(body, setup=prepare(game.mission, body.setup))
            return replace(entry, body=opening_decided(game.mission, prepared)[0])
        case ActionTaken():
            draws = body.draws if isinstance(body, ActionPlayed) else ()
            dice = RecordedDice(faces_of(draws))
            return _seeded_as(replace(entry, actor=body.action.actor), rule_on(game, body.action, dice).body)
        case CorrectionProposed():
            return replace(entry, body=proposed(before, entry.actor or "", body.reason, body.remedies))
        case CorrectionAnswered():
            return replace(entry, body=answered(before, body.proposal, entry.actor or "", body.granted)[0])
        case GameCorrected(proposal=int(proposal)):
            return _seeded_as(entry, answered(before, proposal, entry.actor or "", granted=True)[0])
        case VerdictGiven() | GameCorrected():
            return replace(entry, body=remedied(before, body)[0])
        case DisputeOpened():
            ruling = before.ruling(body.ruling)
            if ruling is None or entry.actor not in game.state.score:
                raise OutOfOrder(Phrase("audit.rules.no_such_ruling"))
            return replace(entry, body=replace(body, clause=ruling.clause))
        case _:
            return entry


def _seeded_as(entry: GameEntry, body: GameBody) -> GameEntry:
    """The entry with another body, which takes its seeds from the one that was recorded."""
    if isinstance(body, ActionPlayed | PlayUndone | GameCorrected) and type(body) is type(entry.body):
        seeds = (name for name in ("commitment", "seed", "seed_lost") if hasattr(body, name))
        body = replace(body, **{name: getattr(entry.body, name) for name in seeds})
    return replace(entry, body=body)


def _first_difference(recorded: object, expected: object, path: str) -> Phrase | None:
    if recorded == expected:
        return None
    if isinstance(recorded, list) and isinstance(expected, list):
        recorded, expected = dict(enumerate(recorded)), dict(enumerate(expected))
    if isinstance(recorded, dict) and isinstance(expected, dict):
        key = next(key for key in (*recorded, *expected) if recorded.get(key, ...) != expected.get(key, ...))
        deeper = f"{path}[{key}]" if isinstance(key, int) else f"{path}.{key}"
        return _first_difference(recorded.get(key, ...), expected.get(key, ...), deeper)
    said, due = (
        Phrase("audit.rules.absent") if each is ... else msgspec.json.encode(each).decode()[:200]
        for each in (recorded, expected)
    )
    return Phrase("audit.rules.field", path=path[1:], recorded=said, due=due)
