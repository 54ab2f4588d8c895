"""What an event pack adds to a tournament's entries."""

from typing import Annotated

from msgspec import Meta

from letopis.engine.values import Id, Value
from letopis.tournament.pack import MAX_CUT, MAX_EXTRAS, DrawnGame
from letopis.tournament.settings import MAX_PLAYERS, MAX_SEATS, PlayerId, Points, RoundNumber

Match = Annotated[tuple[PlayerId, ...], Meta(min_length=2, max_length=MAX_SEATS)]


class Knockout(Value, frozen=True):
    """What makes a round part of the cut."""

    seeds: Annotated[tuple[PlayerId, ...], Meta(min_length=2, max_length=MAX_CUT)]
    """Everyone who made the cut, the top seed first."""
    matches: Annotated[tuple[Match, ...], Meta(min_length=1, max_length=MAX_CUT // 2)]
    """Who meets whom, from the top of the bracket. A player who has dropped is listed here, but has no table."""
    for_third: Match | None
    """Who plays for third place, beside the final."""
    third_place: bool
    """Whether a game for third place is to be played."""
    drawn_game: DrawnGame


class ExtraMark(Value, frozen=True, omit_defaults=True):
    """One player's extra score."""

    extra: Id
    """The extra score's id."""
    player: PlayerId
    value: Points | None
    """The score. Null takes it back."""
    round: RoundNumber | None = None
    """The round of the game, unless the score is for the whole event."""


ExtraMarks = Annotated[tuple[ExtraMark, ...], Meta(min_length=1, max_length=MAX_PLAYERS * MAX_EXTRAS)]


class ExtrasEntered(Value, frozen=True, tag="extras_entered"):
    """Extra scores were entered, corrected or taken back."""

    scores: ExtraMarks
    """The scores."""
    by: PlayerId | None = None
    """The player who gave them. Null for an official, whose score replaces those of players."""
