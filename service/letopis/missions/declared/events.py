"""The events of every mission from a file. They are a fixed set, whatever the file says."""

from typing import Literal

from msgspec.structs import replace

from letopis.engine.events import Event, with_play
from letopis.engine.state import AnyState
from letopis.missions.declared.play import (
    Chosen,
    Ending,
    Hand,
    Ledger,
    PlaceState,
    Reckoning,
    Sighting,
    Sums,
    Whereabouts,
)


class PeriodBegan(Event, frozen=True, tag="period_began"):
    """The sums of a period start again from nothing."""

    period: Literal["round", "turn", "now"]
    """A round; a turn or an activation; or the time of one report, before which the table may have changed."""
    seat: str | None = None

    def apply(self, state: AnyState) -> AnyState:
        play, ledger = state.play, state.play.ledger
        if self.period == "now":
            return with_play(state, ledger=replace(ledger, now={}), seen={}, acting=self.seat)
        if self.period == "round":
            return with_play(state, ledger=replace(ledger, round={}, last_round=ledger.round))
        last_turns = ledger.last_turns | ({play.turn_of: ledger.turn} if play.turn_of else {})
        ledger = replace(ledger, turn={}, last_turn=ledger.turn, last_turns=last_turns)
        return with_play(state, ledger=ledger, turns=play.turns + 1, turn_of=self.seat)


class SumsAdded(Event, frozen=True, tag="sums_added"):
    """Points, casualties, reports or firings of a rule were added to the sums of every current period."""

    sums: dict[str, int]
    """What to add, by `seat:kind:what`."""

    def apply(self, state: AnyState) -> AnyState:
        ledger: Ledger = state.play.ledger
        added = {period: self._added(getattr(ledger, period)) for period in ("game", "round", "turn", "now")}
        return with_play(state, ledger=replace(ledger, **added))

    def _added(self, sums: Sums) -> Sums:
        return sums | {key: sums.get(key, 0) + more for key, more in self.sums.items()}


class TableSeen(Event, frozen=True, tag="table_seen"):
    """Something was found out, which need not be asked again until play moves on."""

    sightings: dict[str, Sighting] = {}
    """By what was looked at. With none, all that was seen is forgotten, because the table has changed."""
    lasting: bool = False
    """Whether it holds for the whole game."""

    def apply(self, state: AnyState) -> AnyState:
        if self.lasting:
            return with_play(state, told=state.play.told | self.sightings)
        return with_play(state, seen=self.sightings and state.play.seen | self.sightings)


class SeatsArranged(Event, frozen=True, tag="seats_arranged"):
    """The order of play or the roles were settled."""

    order: tuple[str, ...] = ()
    """The seats, from the first to play."""
    roles: dict[str, str] = {}
    """By seat."""

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, order=self.order or state.play.order, roles=self.roles or state.play.roles)


class TallyChanged(Event, frozen=True, tag="tally_changed"):
    """A tally has new values."""

    tally: str
    """Its name."""
    values: dict[str, int]
    """By seat. A shared tally has the same for all."""

    def apply(self, state: AnyState) -> AnyState:
        tallies = state.play.tallies
        return with_play(state, tallies=tallies | {self.tally: tallies[self.tally] | self.values})


class PlacesChanged(Event, frozen=True, tag="places_changed"):
    """Markers or areas now stand like this."""

    places: dict[str, PlaceState]
    """By name."""

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, places=state.play.places | self.places)


class UnitChanged(Event, frozen=True, tag="unit_changed"):
    """A unit now stands like this."""

    unit: str
    where: Whereabouts
    """On the table, in reserve, gone off the table, or destroyed."""
    models: tuple[str, ...] = ()
    """Those alive."""
    tags: tuple[str, ...] = ()
    """Its tags and statuses."""
    damage: int = 0
    """The damage on the models that are alive."""

    def apply(self, state: AnyState) -> AnyState:
        units = state.play.units
        unit = replace(units[self.unit], where=self.where, models=self.models, tags=self.tags, damage=self.damage)
        return with_play(state, units=units | {self.unit: unit})


class ChoiceMade(Event, frozen=True, tag="choice_made"):
    """A seat made a choice, or showed a secret one."""

    seat: str
    choice: str
    """Its name."""
    chosen: Chosen

    def apply(self, state: AnyState) -> AnyState:
        choices = state.play.choices
        return with_play(state, choices=choices | {self.choice: choices[self.choice] | {self.seat: self.chosen}})


class HandsChanged(Event, frozen=True, tag="hands_changed"):
    """Cards were drawn, discarded or shuffled back."""

    deck: str
    """Its name."""
    hands: dict[str, Hand]
    """By seat."""

    def apply(self, state: AnyState) -> AnyState:
        hands = state.play.hands
        return with_play(state, hands=hands | {self.deck: hands[self.deck] | self.hands})


class EndCalled(Event, frozen=True, tag="end_called"):
    """The game is to end."""

    ending: Ending

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, ending=self.ending)


class ResultReckoned(Event, frozen=True, tag="result_reckoned"):
    """The margin, the tiebreaks and the grade were worked out."""

    reckoning: Reckoning

    def apply(self, state: AnyState) -> AnyState:
        return with_play(state, reckoning=self.reckoning)
