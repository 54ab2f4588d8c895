"""What a tournament's entries hold: one event each. Names and reasons appear as digests of erasable texts."""

from typing import Annotated, Any, Literal
from uuid import UUID

from msgspec import UNSET, Meta, UnsetType

from letopis.engine.slips import SlipAgreement
from letopis.engine.state import RulesRevision
from letopis.engine.values import Id, Value
from letopis.missions.declared.format.versions import MissionFile
from letopis.record.entries import Entry, Hash, Seq
from letopis.record.texts import Digest
from letopis.tournament.day.events import DayEvent, SignUpId
from letopis.tournament.pack_events import ExtrasEntered as ExtrasEntered
from letopis.tournament.pack_events import Knockout
from letopis.tournament.results import TableResult
from letopis.tournament.settings import (
    MAX_PLAYERS,
    MAX_SEATS,
    FixedTable,
    PlayerId,
    Points,
    RoundNumber,
    RoundPlan,
    TableNumber,
    TournamentSettings,
)

Rosters = Annotated[
    dict[Id, dict[str, Any]],
    Meta(max_length=16, description="A roster for each mission, as `POST /v1/rosters?mission=` returns it."),
]
RelaxedRule = Literal["no_rematch", "clubs_apart", "fewest_byes", "lowest_gets_bye", "fixed_table"]


class Registration(Value, frozen=True, omit_defaults=True):
    """A player as the log holds them."""

    id: PlayerId
    name: Digest
    club: Digest | None = None
    army: Digest | None = None
    rosters: Rosters = {}
    table: FixedTable | None = None
    sign_up: SignUpId | None = None
    external_id: Digest | None = None


class PairedTable(Value, frozen=True, omit_defaults=True):
    """A table of a round. Its `players` take its `seats` in order."""

    number: TableNumber
    """The table's number in its round, from 1."""
    players: Annotated[tuple[PlayerId, ...], Meta(min_length=2, max_length=MAX_SEATS)]
    """In the order of `seats`."""
    mission: Id | None = None
    seats: Annotated[tuple[Id, ...], Meta(max_length=MAX_SEATS)] = ()
    """The seats' ids."""
    game: UUID | None = None
    """The id of the table's game, if it has one."""
    rules_revision: RulesRevision = 1
    """The revision of the rules that its game is under."""


class Bye(Value, frozen=True, omit_defaults=True):
    """A round without an opponent. Only a bye of an imported sheet has a `score` of its own."""

    player: PlayerId
    score: Points | None = None
    """The player's victory points in the game."""
    chosen: bool = False
    """Whether the organiser named the player for it."""


class Relaxation(Value, frozen=True):
    """A rule of pairing that a round does not keep, and for whom."""

    rule: RelaxedRule
    players: tuple[PlayerId, PlayerId]
    """The players' ids."""


class TableRef(Value, frozen=True):
    """Names a table."""

    round: RoundNumber
    table: TableNumber


class Override(Value, frozen=True):
    """The organiser's reason for pairing while `tables` had no result or a disputed one."""

    reason: Digest
    tables: tuple[TableRef, ...]
    """The tables that were not settled."""


class Citation(Value, frozen=True):
    """What a table's game said once its log had reached entry `seq`, whose hash is `hash`."""

    game: UUID
    seq: Seq
    hash: Hash
    result: TableResult | None
    disputed: bool
    """Whether a dispute is open."""
    slip: SlipAgreement | UnsetType = UNSET
    """Present while the game stands on an official's slip."""
    tallies: dict[str, dict[str, int]] | UnsetType = UNSET
    """By name and then by seat, those of a game that has ended, if its mission has any."""


class EnteredResult(Value, frozen=True):
    """A table and the result that was entered for it."""

    table: TableNumber
    result: TableResult
    cites: Citation | UnsetType = UNSET
    """The entry of the table's game that holds it. Without one it is kept here, and stands over any game."""


class TournamentOpened(Value, frozen=True, tag="tournament_opened"):
    """The first entry. `seed` makes the lots repeatable."""

    name: Digest
    public: bool
    """Whether anyone may read it with no token."""
    seed: Id
    """The same seed and players give the same lots."""
    settings: TournamentSettings
    external_id: Digest | UnsetType = UNSET


class SettingsChanged(Value, frozen=True, tag="settings_changed"):
    """Points and tiebreaks apply anew to every round. Published rounds keep their missions and options."""

    name: Digest | None
    settings: TournamentSettings
    external_id: Digest | UnsetType | None = UNSET


class PlayersEntered(Value, frozen=True, tag="players_entered"):
    """Players joined, before the first round or late."""

    players: Annotated[tuple[Registration, ...], Meta(max_length=MAX_PLAYERS)]
    """The players concerned."""


class PlayerChanged(Value, frozen=True, tag="player_changed"):
    """A player's name, club, army or rosters were corrected."""

    player: Registration


class PlayersDropped(Value, frozen=True, tag="players_dropped"):
    """Players are paired no more. They keep their results and their places in the standings."""

    players: Annotated[tuple[PlayerId, ...], Meta(max_length=MAX_PLAYERS)]
    """The players' ids."""


class PlayerReturned(Value, frozen=True, tag="player_returned"):
    """A dropped player is paired again."""

    player: PlayerId


class PersonErased(Value, frozen=True, tag="person_erased"):
    """The texts of a player or a judge were erased."""

    person: Id
    """Whose name and words were erased."""
    texts: tuple[Digest, ...] | UnsetType = UNSET
    """Other people's texts in this tournament that named them, and were erased too."""


class JudgeAppointed(Value, frozen=True, tag="judge_appointed"):
    """A judge was appointed for this tournament and its games. Entries name them as submitter by `token_id`."""

    judge: Id
    """The id of a judge of the tournament."""
    name: Digest
    player: PlayerId | None
    token_id: UUID
    """The id of the judge's token, by which entries name them."""


class JudgeDismissed(Value, frozen=True, tag="judge_dismissed"):
    """A judge's appointment ended."""

    judge: Id
    """The id of a judge of the tournament."""


class RoundPublished(Value, frozen=True, tag="round_published"):
    """A round was paired, and its games were created with this entry. A round of an imported sheet has no `plan`."""

    round: RoundNumber
    plan: RoundPlan | None
    tables: Annotated[tuple[PairedTable, ...], Meta(max_length=MAX_PLAYERS)]
    """The round's tables."""
    byes: Annotated[tuple[Bye, ...], Meta(max_length=MAX_PLAYERS)]
    """Who sits the round out."""
    relaxed: tuple[Relaxation, ...] = ()
    """The rules of pairing that the round does not keep."""
    by_hand: bool = False
    """Whether the organiser rearranged the draw."""
    override: Override | None = None
    cut: Knockout | UnsetType = UNSET
    files: Annotated[tuple[MissionFile, ...], Meta(max_length=2)] | UnsetType = UNSET
    """The missions from files that it is the first round to play. The tournament keeps these versions."""


class TableAdded(Value, frozen=True, tag="table_added"):
    """Late arrivals and players with a bye were seated in the latest round. Their game was created with this entry."""

    round: RoundNumber
    table: PairedTable


class RoundCancelled(Value, frozen=True, tag="round_cancelled"):
    """The latest round was taken back before any result, and its games were abandoned with this entry."""

    round: RoundNumber


class ResultsEntered(Value, frozen=True, tag="results_entered"):
    """An official entered results. A note is that `judge`'s, if any."""

    round: RoundNumber
    results: Annotated[tuple[EnteredResult, ...], Meta(max_length=MAX_PLAYERS)]
    """One for each table that was given a result."""
    note: Digest | None = None
    judge: Id | None = None
    """The id of a judge of the tournament."""


class ResultWithdrawn(Value, frozen=True, tag="result_withdrawn"):
    """An entered result was taken back, and the table follows its game again."""

    round: RoundNumber
    table: TableNumber
    cites: Citation | UnsetType = UNSET
    """The entry of the table's game that took it back, if it was held there."""


class GamesCited(Value, frozen=True, tag="games_cited"):
    """Games ended, were disputed or were corrected."""

    citations: tuple[Citation, ...]
    """What each game now says."""


class PenaltyGiven(Value, frozen=True, tag="penalty_given"):
    """Points were taken from a player, from `round` on. A negative penalty awards points."""

    penalty: Id
    """A penalty's id."""
    player: PlayerId
    round: RoundNumber
    points: Points
    """The tournament points taken away. A negative number awards them."""
    reason: Digest


class PenaltyLifted(Value, frozen=True, tag="penalty_lifted"):
    """A penalty was taken back."""

    penalty: Id
    """A penalty's id."""


class TournamentFinished(Value, frozen=True, tag="tournament_finished"):
    """No more players or rounds are taken. Later verdicts still change the standings."""


class TournamentReopened(Value, frozen=True, tag="tournament_reopened"):
    """A finished tournament goes on."""


TournamentEvent = (
    TournamentOpened
    | SettingsChanged
    | PlayersEntered
    | PlayerChanged
    | PlayersDropped
    | PlayerReturned
    | PersonErased
    | JudgeAppointed
    | JudgeDismissed
    | RoundPublished
    | TableAdded
    | RoundCancelled
    | ResultsEntered
    | ResultWithdrawn
    | GamesCited
    | ExtrasEntered
    | PenaltyGiven
    | PenaltyLifted
    | TournamentFinished
    | TournamentReopened
    | DayEvent
)


class TournamentEntry(Entry[TournamentEvent], frozen=True):
    """One entry of a tournament's log."""
