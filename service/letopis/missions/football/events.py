"""The events that Football adds to the base game."""

from letopis.engine.events import Event, with_play
from letopis.engine.state import AnyState
from letopis.missions.football.play import PassFlight


class AltarRollWon(Event, frozen=True, tag="altar_roll_won"):
    """A seat became the high roller."""

    seat: str

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, high_roller=self.seat)


class ArtifactPassed(Event, frozen=True, tag="artifact_passed"):
    """A pass was thrown. Who catches it is a later event."""

    flight: PassFlight

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, last_pass=self.flight)


class PassLapsed(Event, frozen=True, tag="pass_lapsed"):
    """Play moved on, so the last pass can no longer be intercepted even as a foul."""

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, last_pass=None)


class ArrivalsChanged(Event, frozen=True, tag="arrivals_changed"):
    """These models have just ended a move. It is kept only when a pick-up must follow one."""

    models: tuple[str, ...] = ()
    """The models' ids."""

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, arrivals=self.models)
