"""The events that Leaders adds to the base game."""

from letopis.engine.events import Event, with_play
from letopis.engine.state import AnyState


class LeaderNamed(Event, frozen=True, tag="leader_named"):
    """A model became its seat's leader."""

    seat: str
    model: str

    def apply(self, state: AnyState) -> AnyState:
        lines = state.play.lines
        return with_play(state, lines=lines | {self.seat: (*lines[self.seat], self.model)})


class ApproachesChanged(Event, frozen=True, tag="approaches_changed"):
    """How near the centre each seat's leader has come this turn; null where the board cannot say."""

    approaches: dict[str, float | None] = {}
    """By seat, inches from the centre."""

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, approaches=self.approaches)


class ZoneTurnCounted(Event, frozen=True, tag="zone_turn_counted"):
    """A seat's leader spent this turn near the centre, which makes `turns` in all."""

    seat: str
    turns: int
    """The leader's turns near the centre so far."""

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, zone_turns=state.play.zone_turns | {self.seat: self.turns})
