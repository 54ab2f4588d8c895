"""The messages of streams, the feed and webhooks. Each entry of a log makes exactly one."""

from datetime import datetime
from typing import Literal, get_args
from uuid import UUID

from msgspec import Struct

from letopis.engine.state import Outcome
from letopis.record import bodies
from letopis.record.entries import Hash
from letopis.record.game import Game, GameStatus
from letopis.tournament import events
from letopis.tournament.day import events as day
from letopis.usecases.games.cache import SeatedPlayer
from letopis.usecases.wording import WordedRuling

GameTopic = Literal[
    "game.opened",
    "game.played",
    "game.refused",
    "game.undo_awaited",
    "game.undo_declined",
    "game.undone",
    "game.corrected",
    "game.noted",
    "game.finished",
    "game.reopened",
    "game.confirmed",
    "game.erased",
    "game.photo_added",
    "game.photo_erased",
    "dispute.opened",
    "dispute.argued",
    "dispute.appealed",
    "dispute.withdrawn",
    "dispute.decided",
    "game.scored",
]
TournamentTopic = Literal[
    "tournament.opened",
    "tournament.changed",
    "tournament.players_changed",
    "tournament.round_published",
    "tournament.table_added",
    "tournament.round_cancelled",
    "tournament.results_changed",
    "tournament.finished",
    "tournament.reopened",
    "tournament.erased",
    "tournament.sign_ups_changed",
    "tournament.lists_changed",
    "tournament.clock_changed",
]
Topic = Literal[GameTopic, TournamentTopic]

_GAME_TOPICS: dict[type, GameTopic] = {
    bodies.GameOpened: "game.opened",
    bodies.ActionPlayed: "game.played",
    bodies.ActionRefused: "game.refused",
    bodies.UndoAwaited: "game.undo_awaited",
    bodies.UndoDeclined: "game.undo_declined",
    bodies.PlayUndone: "game.undone",
    bodies.TextsErased: "game.erased",
    bodies.PhotoAdded: "game.photo_added",
    bodies.PhotoErased: "game.photo_erased",
    bodies.DisputeOpened: "dispute.opened",
    bodies.StatementMade: "dispute.argued",
    bodies.VerdictAppealed: "dispute.appealed",
    bodies.DisputeWithdrawn: "dispute.withdrawn",
    bodies.VerdictGiven: "dispute.decided",
}
_TOURNAMENT_TOPICS: dict[type, TournamentTopic] = {
    events.TournamentOpened: "tournament.opened",
    events.PlayersEntered: "tournament.players_changed",
    events.PlayerChanged: "tournament.players_changed",
    events.PlayersDropped: "tournament.players_changed",
    events.PlayerReturned: "tournament.players_changed",
    events.RoundPublished: "tournament.round_published",
    events.TableAdded: "tournament.table_added",
    events.RoundCancelled: "tournament.round_cancelled",
    events.ResultsEntered: "tournament.results_changed",
    events.ResultWithdrawn: "tournament.results_changed",
    events.GamesCited: "tournament.results_changed",
    events.ExtrasEntered: "tournament.results_changed",
    events.PenaltyGiven: "tournament.results_changed",
    events.PenaltyLifted: "tournament.results_changed",
    events.TournamentFinished: "tournament.finished",
    events.TournamentReopened: "tournament.reopened",
    events.PersonErased: "tournament.erased",
    day.PlayersCheckedIn: "tournament.players_changed",
    **dict.fromkeys(
        (day.SignUpOpened, day.SignUpClosed, day.SignedUp, day.SignUpsDeclined), "tournament.sign_ups_changed"
    ),
    **dict.fromkeys(
        (day.ListsSealed, day.ListHandedIn, day.ListsWithdrawn, day.ListsRevealed), "tournament.lists_changed"
    ),
    **dict.fromkeys((day.ClockStarted, *get_args(day.ClockChange), day.ClockCleared), "tournament.clock_changed"),
}


class Announcement(Struct, frozen=True, kw_only=True, tag_field="kind"):
    """What every message tells."""

    seq: int
    """The entry's number in its game or tournament, from 1 and without gaps."""
    time: datetime
    """When the entry was made."""
    hash: Hash
    """The SHA-256 of the entry as it is stored."""
    texts: dict[str, str]
    """The names and notes behind digests in `entry`, unless erased."""
    round: int | None
    """The tournament's round that it concerns, if it concerns one."""
    table: int | None
    """The table's number in that round, if it concerns one table."""
    text: str
    """What happened, in the reader's language and ready to show. It is plain text, and may hold people's names."""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class GameMessage(Announcement, frozen=True, kw_only=True, tag="game"):
    """An entry of a game, and how the game stood just after it."""

    type: GameTopic
    """The first of `topics`."""
    topics: tuple[GameTopic, ...]
    """All that the entry did: a verdict may also correct and end a game."""
    game: UUID
    tournament: UUID | None
    """The id of the game's tournament, if it has one."""
    mission: str
    ranked: bool
    """False for a fork or an import."""
    seats: list[SeatedPlayer]
    """The seats, with who holds them."""
    revision: int
    """The number of the last entry that changed play."""
    status: GameStatus
    turn: int
    score: dict[str, int]
    """The whole score, which replaces any earlier one."""
    outcome: Outcome | None
    """Null until the game has ended."""
    provisional: bool
    """Whether a dispute is open."""
    rulings: list[WordedRuling]
    """All the rulings in `entry`, with their words."""
    entry: bodies.GameEntry

    @property
    def stream(self) -> UUID:
        return self.game


class TournamentMessage(Announcement, frozen=True, kw_only=True, tag="tournament"):
    """An entry of a tournament. Any of them may change its standings."""

    type: TournamentTopic
    """The first of `topics`."""
    topics: tuple[TournamentTopic, ...]
    """All that the entry did."""
    tournament: UUID
    """The tournament's id."""
    particulars: list[str]
    """Up to 50 lines that go with `text`, such as a round's pairings."""
    entry: events.TournamentEntry

    @property
    def stream(self) -> UUID:
        return self.tournament


Message = GameMessage | TournamentMessage


def game_topics(body: bodies.EntryBody, before: Game | None, after: Game) -> tuple[GameTopic, ...]:
    """What an entry did, the weightiest first. An ending is told from the outcome, so no way to end can be missed."""
    topics: list[GameTopic] = []
    if isinstance(body, bodies.Corrected) and body.base is not None:
        topics.append("game.corrected")
    if own := _GAME_TOPICS.get(type(body)):
        topics.append(own)
    if _result(before) != _result(after):
        ending: GameTopic = "game.finished" if after.state.outcome else "game.reopened"
        topics.insert(0 if isinstance(body, bodies.ActionPlayed) else len(topics), ending)
    if after.status == "confirmed" and not (before and before.status == "confirmed"):
        topics.append("game.confirmed")
    topics = topics or ["game.noted"]
    if before and _score(before) != _score(after):
        topics.append("game.scored")
    return tuple(topics)


def tournament_topic(body: events.TournamentEvent) -> TournamentTopic:
    return _TOURNAMENT_TOPICS.get(type(body), "tournament.changed")


def _result(game: Game | None) -> object:
    return (game.state.outcome, game.state.score) if game and game.state.outcome else None


def _score(game: Game) -> object:
    return (game.state.outcome and game.state.outcome.exact_score) or game.state.score
