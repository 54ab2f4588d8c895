"""How the models stand, apart from where they are."""

from typing import Literal

from msgspec.structs import replace

from letopis.engine.board import Piece
from letopis.engine.referee import Referee
from letopis.engine.state import State
from letopis.engine.table import Edge
from letopis.engine.values import Point, Value
from letopis.missions.anima.roster import AnimaModel
from letopis.missions.anima.setup import AnimaSetup

Status = Literal["waiting", "infiltrating", "on_table", "dead"]


class Character(Value, frozen=True, omit_defaults=True):
    """A model in play. Being on the table and having LP are separate: some have none, and some fight on at 0.

    `controller` is the enemy seat while it is hypnotised. An infiltrator is one of its `counters`, and
    `commitment` binds its owner to which.
    """

    id: str
    seat: str
    card: AnimaModel
    ap: int
    lp: int | None
    status: Status = "waiting"
    hidden: bool = False
    controller: str | None = None
    counters: tuple[str, ...] = ()
    commitment: str | None = None

    @property
    def commander(self) -> str:
        return self.controller or self.seat

    @property
    def is_fielded(self) -> bool:
        """On the table, openly or under a counter."""
        return self.status in ("on_table", "infiltrating")

    @property
    def can_be_summoned(self) -> bool:
        return self.card.summon and self.status != "on_table"

    def is_friend_of(self, seat: str) -> bool:
        """Whether the seat owns it or has hypnotised it."""
        return seat in (self.seat, self.controller)

    def piece(self, at: Point | None) -> Piece:
        return Piece(self.id, "model", self.card.base, at, self.seat)


class Melee(Value, frozen=True):
    """A melee that the log shows and the board cannot."""

    models: tuple[str, ...]
    """The ids of the two that fought, or of a charger alone, whose enemy is not known."""
    turn: int
    """The turn of the blow or the charge."""


class AnimaPlay(Value, frozen=True, kw_only=True):
    """`moved` holds the models that have made their move this turn, and `finished` the seats that have ended it.

    Where activations are checked, `activated` holds this turn's in order, and the last of them is under way.
    """

    models: dict[str, Character]
    edges: dict[str, Edge] = {}
    activated: tuple[str, ...] = ()
    moved: tuple[str, ...] = ()
    finished: tuple[str, ...] = ()
    counters_placed: int = 0
    from_centre: dict[str, tuple[float, float]] = {}
    """For a piece with no position, the least and the most inches from the table's centre to its own."""
    melees: tuple[Melee, ...] = ()

    def on_table(self, seat: str) -> list[Character]:
        return [model for model in self.models.values() if model.seat == seat and model.status == "on_table"]

    def undeployed(self, seat: str) -> list[Character]:
        return [m for m in self.models.values() if m.seat == seat and m.status == "waiting" and not m.card.summon]


AnimaState = State[AnimaSetup, AnimaPlay]
AnimaReferee = Referee[AnimaSetup, AnimaPlay]


def muster(setup: AnimaSetup) -> dict[str, Character]:
    """Every model of a prepared set-up, waiting to be deployed."""
    return {
        card.id: Character(card.id, entrant.seat, replace(card, name=card.name or unit.name), fresh_ap(card), card.lp)
        for entrant in setup.seats
        for unit in (entrant.roster.units if entrant.roster else ())
        for card in unit.models
        if card.id is not None
    }


def fresh_ap(card: AnimaModel) -> int:
    return card.max_ap if card.starting_ap is None else card.starting_ap


def opponent(state: AnimaState, seat: str) -> str:
    first, second = state.score
    return second if seat == first else first
