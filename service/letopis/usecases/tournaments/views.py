"""A tournament and its people as the API shows them."""

from datetime import date, datetime
from typing import Annotated, Literal
from uuid import UUID

from msgspec import Meta, Struct
from msgspec.structs import asdict

from letopis.tournament.day.signups import takes_sign_ups
from letopis.tournament.day.state import EventDetails
from letopis.tournament.events import Rosters, TableRef
from letopis.tournament.settings import FixedTable, TournamentSettings
from letopis.tournament.state import Player, TournamentStatus
from letopis.usecases.tournaments.loaded import LoadedTournament

Secret = Annotated[str, Meta(description="Send it as `Authorization: Bearer TOKEN`.")]


class PlayerRef(Struct, frozen=True):
    """A player of a tournament. The name is null once it has been erased."""

    id: str
    """The player's id in the tournament, such as `p7`."""
    name: str | None
    """Null once it has been erased."""


class TournamentPlayer(PlayerRef, frozen=True):
    """A player with their registration. `first_round` is above 1 for a late entrant."""

    club: str | None
    """The player's club."""
    army: str | None
    """A label for the player's army."""
    rosters: Rosters
    first_round: int
    """The first round for which they could be paired."""
    dropped: bool
    """Whether the player is paired no more."""
    table: FixedTable | None
    checked_in: bool
    """Whether the player has been checked in."""
    external_id: str | None
    """An app's own id for the player, unless none was given or it has been erased."""


class EnteredPlayer(TournamentPlayer, frozen=True):
    """A player who has just been entered, with the token that acts for them in every game of the tournament."""

    token: Secret


class TournamentJudge(Struct, frozen=True):
    """A judge of a tournament. `player` is their id as a player, if they play too.

    `token_id` is how entries and verdicts name them.
    """

    id: str
    """The judge's id in the tournament."""
    name: str | None
    """Null once it has been erased."""
    player: str | None
    """Their id as a player, if they play too."""
    token_id: UUID
    """The id of the judge's token, by which entries name them."""
    dismissed: bool
    """Whether their appointment has ended."""


class AppointedJudge(TournamentJudge, frozen=True):
    """A judge who has just been appointed, with their token."""

    token: Secret


class TournamentSummary(Struct, frozen=True):
    """A tournament in a list. `round` is the latest one published, or 0. An `imported` tournament is read-only."""

    id: UUID
    """The tournament's id."""
    name: str
    """The tournament's name."""
    status: TournamentStatus
    public: bool
    """Whether anyone may read it with no token."""
    imported: bool
    """Whether it came from an export, and so is read-only."""
    opened_at: datetime
    """When it was opened."""
    player_count: int
    """How many players have entered."""
    round: int
    """The latest round that was published, or 0."""
    date: date | None
    """The event's first day, if it has been given."""
    external_id: str | None
    """An app's own id for it, unless none was given or it has been erased."""


class TournamentView(TournamentSummary, frozen=True):
    """A tournament. `unsettled` lists the tables whose results are missing or disputed."""

    seq: int
    seed: str
    """The same seed and players give the same lots."""
    settings: TournamentSettings
    judges: list[TournamentJudge]
    """Its judges."""
    details: EventDetails
    sign_up_open: bool
    """Whether players may sign up."""
    lists: Literal["open", "sealed", "revealed"]
    """Whether army lists are withheld, or have been."""
    has_lists: bool
    """Whether any player has an army list or a roster."""
    cancelled_rounds: list[int]
    """The number that each cancelled round had. The history tells their pairings."""
    unsettled: tuple[TableRef, ...]
    """The tables whose results are missing or disputed."""
    revised: list[PlayerRef]
    """The players whose results or penalties have changed since it finished."""


def player_ref(player: Player) -> PlayerRef:
    return PlayerRef(player.id, player.name)


def summarise(loaded: LoadedTournament) -> TournamentSummary:
    state = loaded.state
    return TournamentSummary(
        id=loaded.id,
        name=state.name,
        status=state.status,
        public=loaded.audience.public,
        imported=loaded.imported,
        opened_at=state.opened_at,
        player_count=len(state.players),
        round=len(state.rounds),
        date=state.day.details.date,
        external_id=state.external_id,
    )


def show_tournament(loaded: LoadedTournament) -> TournamentView:
    state = loaded.state
    return TournamentView(
        **asdict(summarise(loaded)),
        seq=state.head.seq,
        seed=state.seed,
        settings=state.settings,
        judges=[TournamentJudge(**asdict(judge)) for judge in state.judges.values()],
        details=state.day.details,
        sign_up_open=takes_sign_ups(state) and not loaded.imported,
        lists=state.day.sealing,
        has_lists=any(state.day.lists.values()) or any(each.rosters for each in state.players.values()),
        cancelled_rounds=[round.number for round in state.cancelled],
        unsettled=state.unsettled(),
        revised=[player_ref(state.players[id]) for id in state.revised],
    )


def show_player(player: Player) -> TournamentPlayer:
    return TournamentPlayer(**asdict(player))
