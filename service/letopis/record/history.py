"""A game with its whole log at hand, for the questions that its state alone cannot answer."""

from collections.abc import Iterator, Sequence
from itertools import chain

from msgspec.structs import replace

from letopis.engine.actions import Action, Reply
from letopis.engine.events import DiceRolled, PointsScored, PromptAnswered
from letopis.engine.rulings import Ruling
from letopis.record.bodies import (
    ActionPlayed,
    ActionTaken,
    Corrected,
    GameEntry,
    GameOpened,
    RuledAction,
    read_game_entry,
    rulings_of,
)
from letopis.record.game import Game, replay
from letopis.record.moves import PlayedMove, line_of, links

Place = tuple[int, int]
"""Where an action stands in a game, whichever entry last decided it: its `seq` and `part`."""


class History:
    """`lines` are the entries of `game`, and are decoded only when asked for."""

    def __init__(self, lines: Sequence[bytes], game: Game | None = None) -> None:
        self.lines = lines
        self.game = game or replay(lines)
        self._entries: dict[int, GameEntry] = {}
        self._ruled: dict[int, dict[Place, RuledAction]] = {}

    def entry(self, seq: int) -> GameEntry:
        if seq not in self._entries:
            self._entries[seq] = read_game_entry(self.lines[seq - 1], seq)
        return self._entries[seq]

    def ruling(self, ruling: str) -> Ruling | None:
        seq = seq_of(ruling)
        rulings = rulings_of(self.entry(seq).body) if 1 <= seq <= self.game.seq else ()
        return next((each for each in rulings if each.id == ruling), None)

    def causes(self, ruling: Ruling) -> list[Ruling]:
        """What led to a ruling, the nearest cause first."""
        found = {ruling.id: ruling}
        while ruling.cause and ruling.cause not in found and (cause := self.ruling(ruling.cause)):
            found[cause.id] = ruling = cause
        return list(found.values())[1:]

    def action_behind(self, ruling: str) -> tuple[Place, Action | None]:
        """The action that a ruling was made on. A ruling made as the game opened has none."""
        seq = seq_of(ruling)
        body = self.entry(seq).body
        for ruled in body.actions if isinstance(body, GameOpened | Corrected) else ():
            if any(each.id == ruling for each in ruled.rulings):
                return (ruled.seq, ruled.part), ruled.action
        return (seq, 0), body.action if isinstance(body, ActionTaken) else None

    def moves(self, at: int | None = None) -> list[PlayedMove]:
        """The line of play after entry `at`, or now, without the opening."""
        return line_of(self.game.past, at)[1:]

    def decided(self, move: PlayedMove) -> RuledAction:
        """A move's action, with what was made of it."""
        body = self.entry(move.entry).body
        if isinstance(body, ActionPlayed):
            judged = body.action.authority == "judge"
            return RuledAction(move.seq, 0, body.action, judged=judged, events=body.events, rulings=body.rulings)
        assert isinstance(body, GameOpened | Corrected)
        if move.entry not in self._ruled:
            self._ruled[move.entry] = {(ruled.seq, ruled.part): ruled for ruled in body.actions}
        return self._ruled[move.entry][move.seq, move.part]

    def written_in(self, place: Place) -> int:
        """The entry that first held an action: its own, or that of the judge who put it in."""
        seq, part = place
        moves = (link for link in links(self.game.past) if isinstance(link, PlayedMove))
        return min(move.entry for move in moves if (move.seq, move.part) == place) if part else seq

    def points(self, until: int | None = None) -> Iterator[PointsScored]:
        """Every change to the score that is in force, or those as far as the action posted as entry `until`."""
        moves = (move for move in line_of(self.game.past) if until is None or move.seq <= until)
        events = chain.from_iterable(move.events for move in moves)
        return (event for event in events if isinstance(event, PointsScored))


def seq_of(ruling: str) -> int:
    return int(ruling.partition(".")[0])


def pinned_to_its_prompt(ruled: RuledAction) -> Action:
    """The action, naming the prompt that it answered, so that a roll or a yes is never reused for another question."""
    action = ruled.action
    if isinstance(action, Reply) and action.prompt is None:
        return replace(action, prompt=next(keys_answered(ruled), None))
    return action


def keys_answered(ruled: RuledAction) -> Iterator[str]:
    """The keys of the prompts that an action answered. A request for all the dice that are due answers several."""
    for event in ruled.events:
        if isinstance(event, DiceRolled | PromptAnswered):
            yield event.roll.key if isinstance(event, DiceRolled) else event.key
