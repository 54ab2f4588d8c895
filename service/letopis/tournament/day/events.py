"""The entries that concern the day. The clock's take their moment from the entry's own time."""

import datetime
from typing import Annotated
from uuid import UUID

from msgspec import Meta

from letopis.engine.values import Id, Value
from letopis.record.entries import Hash
from letopis.record.texts import Digest
from letopis.tournament.settings import MAX_PLAYERS, MAX_POINTS, PlayerId, RoundNumber, TableNumber

MAX_MINUTES = 24 * 60
MAX_PARTS = 100

Cost = Annotated[float, Meta(ge=0, le=MAX_POINTS)]
SignUpId = Annotated[Id, Meta(description="A sign-up's id within one tournament.", examples=["s1"])]
Parts = Annotated[tuple[Digest, ...], Meta(max_length=MAX_PARTS, description="A long text, cut into parts.")]


class DetailsChanged(Value, frozen=True, omit_defaults=True, tag="details_changed"):
    """When and where the event is, and what it asks of its players. It replaces all the earlier details."""

    date: datetime.date | None = None
    """The event's first day."""
    place: Digest | None = None
    description: Digest | None = None
    points_limit: Cost | None = None
    """The most that an army list may cost."""


class MadePublic(Value, frozen=True, tag="made_public"):
    """From here on, anyone may read the tournament and all its games."""


class SpectatorsInvited(Value, frozen=True, tag="spectators_invited"):
    """A link for spectators was made, and any earlier one revoked."""

    token_id: UUID
    """The id of the link's token."""


class SpectatorsDismissed(Value, frozen=True, tag="spectators_dismissed"):
    """The spectators' link was revoked."""


class SignUpOpened(Value, frozen=True, tag="sign_up_opened"):
    """Players may sign up by a new link. Any earlier one stops working."""


class SignUpClosed(Value, frozen=True, tag="sign_up_closed"):
    """The sign-up link stops working. Those who have signed up can still be admitted."""


class SignedUp(Value, frozen=True, omit_defaults=True, tag="signed_up"):
    """Somebody asked to play. Only officials can read their words, which are deleted once the request is answered."""

    sign_up: SignUpId
    key: Hash
    """A keyed hash of the secret by which they come back for the answer."""
    name: Digest
    club: Digest | None = None
    army: Digest | None = None


class SignUpsDeclined(Value, frozen=True, tag="sign_ups_declined"):
    """The organiser turned sign-ups down. One that is admitted is named in `players_entered` instead."""

    sign_ups: Annotated[tuple[SignUpId, ...], Meta(max_length=MAX_PLAYERS)]
    """The sign-ups' ids."""


class PlayersCheckedIn(Value, frozen=True, tag="players_checked_in"):
    """Players have arrived, or were checked in by mistake."""

    players: Annotated[tuple[PlayerId, ...], Meta(max_length=MAX_PLAYERS)]
    """The players' ids."""
    present: bool
    """False takes a check-in back."""


class ListsSealed(Value, frozen=True, tag="lists_sealed"):
    """Army lists that are handed in from here on are withheld until they are revealed."""


class ListHandedIn(Value, frozen=True, omit_defaults=True, tag="list_handed_in"):
    """A player's army list, in place of any earlier one for the same missions."""

    player: PlayerId
    missions: Annotated[tuple[Id, ...], Meta(max_length=16)]
    """The missions whose games get its `roster`. None for a game that Letopis does not know."""
    text: Parts
    points: Digest | None = None
    """What it costs, as a decimal."""
    roster: Parts = ()
    """The roster that was read from it, as JSON."""


class ListsWithdrawn(Value, frozen=True, tag="lists_withdrawn"):
    """A player's army lists were taken back."""

    player: PlayerId


class ListsRevealed(Value, frozen=True, tag="lists_revealed"):
    """The texts of the sealed lists became readable. Each still fits the digest under which it was handed in."""


class ClockStarted(Value, frozen=True, tag="clock_started"):
    """The round's clock began to count down, in place of any earlier one."""

    round: RoundNumber
    minutes: Annotated[int, Meta(ge=1, le=MAX_MINUTES)]
    """The length of the round."""


class ClockPaused(Value, frozen=True, tag="clock_paused"):
    """The clock stopped, for one table or for all."""

    table: TableNumber | None


class ClockResumed(Value, frozen=True, tag="clock_resumed"):
    """The clock went on, for one table or for all."""

    table: TableNumber | None


class ClockExtended(Value, frozen=True, tag="clock_extended"):
    """Time was added, for one table or for all."""

    table: TableNumber | None
    minutes: Annotated[int, Meta(ge=-MAX_MINUTES, le=MAX_MINUTES)]
    """A negative number takes time away."""


class ClockCleared(Value, frozen=True, tag="clock_cleared"):
    """The round has no clock any more."""


ClockChange = ClockPaused | ClockResumed | ClockExtended
DayEvent = (
    DetailsChanged
    | MadePublic
    | SpectatorsInvited
    | SpectatorsDismissed
    | SignUpOpened
    | SignUpClosed
    | SignedUp
    | SignUpsDeclined
    | PlayersCheckedIn
    | ListsSealed
    | ListHandedIn
    | ListsWithdrawn
    | ListsRevealed
    | ClockStarted
    | ClockChange
    | ClockCleared
)
