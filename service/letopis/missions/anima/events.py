"""What happens to models in any Anima Tactics mission."""

from typing import Any

from msgspec.structs import replace

from letopis.engine.events import Event, with_play
from letopis.engine.state import AnyState
from letopis.engine.table import Edge
from letopis.missions.anima.play import Melee
from letopis.missions.anima.setup import MoveKind


def _with_model(state: AnyState, model: str, **changes: Any) -> AnyState:
    models = state.play.models
    return with_play(state, models=models | {model: replace(models[model], **changes)})


class EdgesTaken(Event, frozen=True, tag="edges_taken"):
    """Each seat got the table edge along which it deploys."""

    edges: dict[str, Edge]
    """By seat, the edge along which it deploys."""

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, edges=self.edges)


class ModelsEntered(Event, frozen=True, tag="models_entered"):
    """Models came into play: deployed, summoned, revived, or out of Infiltration."""

    models: tuple[str, ...]
    """The models' ids."""

    def apply(self, state: AnyState) -> AnyState:
        known = state.play.models
        entered = {each: replace(known[each], status="on_table", counters=(), commitment=None) for each in self.models}
        return with_play(state, models=known | entered)


class ModelInfiltrated(Event, frozen=True, tag="model_infiltrated"):
    """A model was deployed as counters. `commitment` is the SHA-256 of a salt and the real one's number."""

    model: str
    counters: tuple[str, ...]
    """The ids of its Infiltration counters."""
    commitment: str | None = None
    """The SHA-256 of `salt:number`, which fixes the real counter without telling it."""

    def apply(self, state: AnyState) -> AnyState:
        return _with_model(state, self.model, status="infiltrating", counters=self.counters, commitment=self.commitment)


class CounterPlaced(Event, frozen=True, tag="counter_placed"):
    """A counter that stands for no model was put on the table."""

    counter: str
    """The counter's id."""

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, counters_placed=state.play.counters_placed + 1)


class ApRecovered(Event, frozen=True, tag="ap_recovered"):
    """At the start of a turn these models' AP rose to these totals, and everybody may act afresh."""

    ap: dict[str, int] = {}
    """By model, the Action Points that it now has."""

    def apply(self, state: AnyState) -> AnyState:
        known = state.play.models
        rested = {model: replace(known[model], ap=ap) for model, ap in self.ap.items()}
        return with_play(state, models=known | rested, activated=(), moved=(), finished=())


class ApChanged(Event, frozen=True, tag="ap_changed"):
    """A model's AP changed by `change`, to `ap`."""

    model: str
    change: int
    """Negative for a loss."""
    ap: int
    """The Action Points that it now has."""

    def apply(self, state: AnyState) -> AnyState:
        return _with_model(state, self.model, ap=self.ap)


class LpChanged(Event, frozen=True, tag="lp_changed"):
    """A model's LP changed by `change`, to `lp`."""

    model: str
    change: int
    """Negative for a loss."""
    lp: int
    """The Life Points that it now has."""

    def apply(self, state: AnyState) -> AnyState:
        return _with_model(state, self.model, lp=self.lp)


class ModelActivated(Event, frozen=True, tag="model_activated"):
    """A model's activation began, which ends the one before it."""

    model: str

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, activated=(*state.play.activated, self.model))


class BasicMoveMade(Event, frozen=True, tag="basic_move_made"):
    """A model used its movement action for the turn."""

    model: str
    kind: MoveKind
    """The kind of move."""

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, moved=(*state.play.moved, self.model))


class ModelDied(Event, frozen=True, tag="model_died"):
    """A model was killed or dismissed."""

    model: str

    def apply(self, state: AnyState) -> AnyState:
        return _with_model(state, self.model, status="dead", hidden=False, controller=None)


class HidingChanged(Event, frozen=True, tag="hiding_changed"):
    """A model hid, or was revealed."""

    model: str
    hidden: bool
    """Whether the model is hidden."""

    def apply(self, state: AnyState) -> AnyState:
        return _with_model(state, self.model, hidden=self.hidden)


class ControlChanged(Event, frozen=True, tag="control_changed"):
    """A model fell under an enemy `controller`, or with none came back to its owner."""

    model: str
    controller: str | None = None
    """The enemy seat that commands it, if any."""

    def apply(self, state: AnyState) -> AnyState:
        return _with_model(state, self.model, controller=self.controller)


class SeatFinishedTurn(Event, frozen=True, tag="seat_finished_turn"):
    """A seat said that it has nothing more to do this turn."""

    seat: str

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, finished=(*state.play.finished, self.seat))


class BoundsChanged(Event, frozen=True, tag="bounds_changed"):
    """The log learnt, or lost, how far from the table's centre pieces with no position can be."""

    from_centre: dict[str, tuple[float, float] | None]
    """By piece, the least and the most inches to its own centre; null if it could be anywhere."""

    def apply(self, state: AnyState) -> AnyState:
        known = state.play.from_centre | self.from_centre
        return with_play(state, from_centre={piece: bounds for piece, bounds in known.items() if bounds})


class MeleesChanged(Event, frozen=True, tag="melees_changed"):
    """A melee between models with no position began or ended."""

    melees: tuple[Melee, ...] = ()
    """All that the log now shows."""

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, melees=self.melees)
