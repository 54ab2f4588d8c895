"""What a picture shows: a state, what led up to it, and perhaps one ruling."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from letopis.engine.actions import Action
from letopis.engine.board import Piece, position
from letopis.engine.display import Display, Emblem, MarkerSign
from letopis.engine.events import Event
from letopis.engine.mission import AnyMission
from letopis.engine.phrases import Phrase, capital
from letopis.engine.rulings import Fact, Measurement, Remark, Ruling
from letopis.engine.state import AnyState
from letopis.engine.table import Table
from letopis.engine.values import Language, Point, Value
from letopis.engine.words import Words
from letopis.formats.text import shorten

_COLOURS = ("red", "blue", "green", "violet", "orange", "cyan")


class Beat(Value, frozen=True):
    """One recent entry: the state that it found, and what came of it."""

    before: AnyState
    events: tuple[Event, ...]
    rulings: tuple[Ruling, ...]


@dataclass(frozen=True)
class Scene:
    """The game after entry `seq`. `recent` is oldest first, and `players` gives the seats' names where known.

    `refused` is the action that `ruling` turned down.
    """

    mission: AnyMission
    state: AnyState
    seq: int
    language: Language = "en"
    players: Mapping[str, str] = field(default_factory=dict)
    recent: Sequence[Beat] = ()
    ruling: Ruling | None = None
    refused: Action | None = None
    own_title: str | None = None

    @cached_property
    def words(self) -> Words:
        return self.mission.table_words(self.language, self.state.setup, self.players)

    @property
    def table(self) -> Table:
        table: Table = self.state.setup.table
        return table

    @property
    def title(self) -> str:
        return self.own_title or self.words.mission["title"]

    @property
    def moment(self) -> str:
        """Where the game stands, such as "Turn 2 · movement · Anna"."""
        state, term = self.state, self.words.term
        if (outcome := state.outcome) is not None:
            winner = outcome.winner and Phrase("board.winner", player=self.name(outcome.winner))
            nobody = Phrase("board.no_winner" if outcome.reason == "abandonment" else "board.draw")
            parts = [self.say(winner or nobody), term(outcome.reason, "how").strip("()")]
        else:
            turn = f"{term('game_turn')} {state.turn}" if state.turn else ""
            parts = [turn, term(state.phase), self.name(state.active) if state.active else ""]
        return capital(" · ".join(filter(None, parts)))

    @property
    def score_line(self) -> str:
        return ", ".join(f"{self.name(seat)} {points}" for seat, points in self.state.score.items())

    @cached_property
    def remarks(self) -> Sequence[Remark]:
        return self.mission.summary(self.state)

    @cached_property
    def unplaced(self) -> list[Piece]:
        """The pieces that are on the table at a place which nobody wrote down."""
        return [piece for piece in self.state.board.values() if position(self.state.board, piece.id) is None]

    @property
    def measurements(self) -> tuple[Measurement, ...]:
        return () if self.ruling is None else self.ruling.measurements

    @cached_property
    def attempts(self) -> dict[str, Point]:
        """Where the refused action would have put each piece, by its id, or by "" if the action names none."""
        to = getattr(self.refused, "to", None) or getattr(self.refused, "at", None)
        if isinstance(to, dict):
            return to
        piece = getattr(self.refused, "model", None) or getattr(self.refused, "unit", None) or ""
        return {piece: to} if isinstance(to, tuple) else {}

    @property
    def has_positions(self) -> bool:
        """Markers alone do not count once play has begun: the rules place some of them in every game."""
        if any(piece.at is not None and not piece.marker for piece in self.state.board.values()):
            return True
        measured = any(each.line for each in self.measurements)
        is_being_set = self.state.turn == 0 and self.state.outcome is None and not self.unplaced
        return is_being_set or measured or bool(self.attempts)

    @property
    def is_unplayed(self) -> bool:
        """Over with no model on the table, as when only the result was handed in."""
        state = self.state
        return state.outcome is not None and state.turn == 0 and all(each.marker for each in state.board.values())

    @cached_property
    def display(self) -> Display:
        return self.mission.display(self.state)

    @cached_property
    def _worn(self) -> dict[str, Emblem | None]:
        return {figure.id: figure.emblem for figure in (*self.display.models, *self.display.units)}

    @cached_property
    def doors(self) -> dict[str, Sequence[str]]:
        """Those of each model that has a front."""
        return {model.id: model.doors for model in self.display.models if model.faces}

    def sign(self, marker: Piece) -> MarkerSign:
        return self.display.signs.get(marker.kind, MarkerSign())

    def emblem(self, piece: Piece) -> Emblem | None:
        """A marker's own, or the one that a model wears."""
        return self.sign(piece).emblem if piece.marker else self._worn.get(piece.id)

    def say(self, phrase: Phrase) -> str:
        return phrase.worded(self.language)

    def name(self, code: str) -> str:
        """What the table calls a seat or a thing: a name, a term with a capital, or an id as its owner wrote it."""
        return self.words.label(code)

    def short_name(self, code: str, length: int) -> str:
        """For a label on the table. What tells namesakes apart is never the part that is cut."""
        named = self.words.names.get(code)
        if named is None or named.tag is None:
            return shorten(self.name(code), length)
        return f"{shorten(named.name, max(length - len(named.tag) - 1, length // 2))} {named.tag}"

    def colour(self, seat: str | None) -> str:
        return self._colours.get(seat or "", "neutral")

    @cached_property
    def _colours(self) -> dict[str, str]:
        """A seat that is named for a colour has it, and the others take what is left."""
        spare = (colour for colour in _COLOURS if colour not in self.state.score)
        return {seat: seat if seat in _COLOURS else next(spare, "neutral") for seat in self.state.score}


def point_of(fact: Fact | None) -> Point | None:
    match fact:
        case (int() | float() as x, int() | float() as y):
            return x, y
        case _:
            return None
