"""The actions of every mission from a file. They are a fixed set, whatever the file says."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from letopis.engine.actions import Action, type_of
from letopis.engine.commitments import commitment
from letopis.engine.prompts import ActionPrompt
from letopis.engine.state import AnyState
from letopis.engine.values import Id, Inches, Name, Point
from letopis.missions.declared.format.basics import MAX_NAMES, MAX_PLACES
from letopis.missions.declared.setup import UnitNumbers

Ids = Annotated[tuple[Id, ...], Meta(max_length=MAX_NAMES)]
Several = Annotated[int, Meta(ge=1, le=1000)]
Digest = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}$(?!\n)")]


class FinishPhase(Action, frozen=True, tag="finish_phase"):
    """The phase is over. After the last one, so is the turn or the round."""


class FinishTurn(Action, frozen=True, tag="finish_turn"):
    """The seat's turn is over, with any phases that were left."""


class FinishRound(Action, frozen=True, tag="finish_round"):
    """The round of activations is over, with any phases that were left. Any seat may say so."""


class FinishActivation(Action, frozen=True, tag="finish_activation"):
    """One of the seat's activations is over. It need be said only if a rule fires then."""


class NameHolders(Action, frozen=True, tag="name_holders"):
    """Answer who holds each of the places that were asked about."""

    holders: Annotated[dict[Id, Id | None], Meta(max_length=MAX_PLACES)] = {}
    """By place, the seat. A place that is null or left out is nobody's, or stays as it was if it is kept."""


class UnitReport(Action, frozen=True, kw_only=True):
    """A report on a unit. One of a roster is named; one of a seat that has no roster is described."""

    unit: Id | None = None
    """The unit, or one model of it."""
    tags: Ids = ()
    """Without a roster: the unit's tags and statuses."""
    numbers: UnitNumbers = {}
    """Without a roster: the unit's numbers that the mission adds up."""


class Casualties(UnitReport, frozen=True, kw_only=True):
    """A report that models were destroyed."""

    models: Several | None = None
    """How many. By default all that were named or, without a roster, one."""
    survives: bool = False
    """Without a roster: the unit still has models."""


class ReportKill(Casualties, frozen=True, kw_only=True, tag="report_kill"):
    """The seat destroyed an enemy unit, or some of its models."""

    owner: Id | None = None
    """Without a roster, at a table of three or more: whose it was."""


class ReportLoss(Casualties, frozen=True, kw_only=True, tag="report_loss"):
    """The seat lost a unit, or some of its models."""

    by: Id | None = None
    """The seat whose kill it is: by default the opponent, if there is only one. The seat itself means nobody."""


class ReportHarm(UnitReport, frozen=True, kw_only=True, tag="report_harm"):
    """The seat dealt damage to an enemy unit. Damage that uses up a model's health destroys it."""

    damage: Several = 1
    """How much."""
    owner: Id | None = None
    """Without a roster, at a table of three or more: whose it is."""


class LeaveTable(UnitReport, frozen=True, kw_only=True, tag="leave_table"):
    """One of the seat's units left the table for good, with whatever it carries. It is not a loss."""

    models: Several | None = None
    """Without a roster: how many models it has, by default one."""


class BringOn(Action, frozen=True, tag="bring_on"):
    """One of the seat's units came on from reserve."""

    unit: Id


class SetStatus(Action, frozen=True, tag="set_status"):
    """A unit of either side gained one of the mission's statuses, or lost it."""

    unit: Id
    status: Id
    """Its name."""
    on: bool | None = None
    """Whether the unit has it now. Left out, it is the opposite of before."""


class PlaceAction(Action, frozen=True, kw_only=True):
    """Something that a unit does to a place."""

    place: Id
    """The marker or area."""
    unit: Id | None = None
    distance: Inches | None = None
    """Without positions: how far the unit is from it."""


class ClaimPlace(PlaceAction, frozen=True, kw_only=True, tag="claim_place"):
    """Claim a marker or an area. With no `unit`, the seat vouches that one of its units may."""


class TakeMarker(PlaceAction, frozen=True, kw_only=True, tag="take_marker"):
    """Pick a marker up, or take it over from a friend. A seat that has a roster names the `unit`."""


class DropMarker(Action, frozen=True, tag="drop_marker"):
    """Put down a marker that the seat carries."""

    place: Id
    """The marker."""
    at: Point | None = None
    """Where. By default, where its carrier stands."""


class ReportEvent(Action, frozen=True, tag="report_event"):
    """Make one of the mission's own reports."""

    event: Id
    """Its name."""
    number: Several = 1
    """How many, if the report takes a number."""
    place: Id | None = None
    """The place that it is about, if it is about one."""


class CommitChoice(Action, frozen=True, tag="commit_choice"):
    """Make the secret choice that is asked. The log gets only its commitment."""

    options: Ids = ()
    """What the seat takes."""
    commitment: Digest | None = None
    """In place of `options`, the seat's own SHA-256 of `salt:options`, with them sorted and joined by commas."""

    def concealed(self, state: AnyState, salt: Callable[[str], str]) -> Self:
        if not self.options:
            return self
        prompt = _asking(state, self)
        if prompt is None or not is_a_choice(self.options, prompt.choices["options"], _take(prompt)):
            # Even a refusal is logged for every seat to read.
            return replace(self, options=(), commitment=None)
        secret = secret_of(self.options)
        return replace(self, options=(), commitment=commitment(salt(f"{prompt.facts['key']}:{secret}"), secret))


class RevealChoice(Action, frozen=True, tag="reveal_choice"):
    """Show the secret choice that is asked for. The service fills in both fields for a commitment that it made."""

    options: Ids = ()
    """What the seat took."""
    salt: Name | None = None
    """The salt of the commitment."""

    def concealed(self, state: AnyState, salt: Callable[[str], str]) -> Self:
        if (prompt := _asking(state, self)) is None:
            return replace(self, options=(), salt=None)
        if self.salt is not None:
            return self
        possible = [self.options] if self.options else combinations(prompt.choices["options"], _take(prompt))
        for options in possible:
            salted = salt(f"{prompt.facts['key']}:{secret_of(options)}")
            if self.options or commitment(salted, secret_of(options)) == prompt.facts["commitment"]:
                return replace(self, options=options, salt=salted)
        return self


def secret_of(options: Sequence[str]) -> str:
    return ",".join(sorted(options))


def is_a_choice(options: Sequence[str], among: Sequence[str], take: int) -> bool:
    return len(options) == len(set(options).intersection(among)) == take


def _take(prompt: ActionPrompt) -> int:
    take = prompt.facts["take"]
    assert isinstance(take, int)
    return take


def _asking(state: AnyState, action: Action) -> ActionPrompt | None:
    """The prompt, if it is waiting for just this from this seat."""
    prompt = state.prompt
    fits = isinstance(prompt, ActionPrompt) and (prompt.action, prompt.seat) == (type_of(type(action)), action.seat)
    return prompt if fits and isinstance(prompt, ActionPrompt) else None
