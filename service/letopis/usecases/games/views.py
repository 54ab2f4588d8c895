"""A game as clients see it: in brief for a list, or whole at any entry."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, Literal
from uuid import UUID

import msgspec
from msgspec import Struct, field
from msgspec.structs import asdict, replace

from letopis.engine.board import Board, Zone
from letopis.engine.display import Display
from letopis.engine.state import DiceRule, Mode, Outcome, Waiver
from letopis.engine.table import Table
from letopis.engine.values import Id, Language, Name, Value
from letopis.missions.catalogue import BUILT_IN, AnyView
from letopis.record.bodies import ForkPoint
from letopis.record.entries import Hash, Seq
from letopis.record.game import GameStatus, SeatWarning
from letopis.record.moves import line_of
from letopis.record.requests import Proposal, UndoRequest
from letopis.record.texts import Texts, readable
from letopis.store.games import find_games
from letopis.store.log import publicity
from letopis.usecases.access import Caller, require_owner, seats_held, visible_to
from letopis.usecases.games.cache import LoadedGame, SeatedPlayer
from letopis.usecases.games.log import as_it_stood, read_game, texts_of
from letopis.usecases.missions.views import OptionValue
from letopis.usecases.paging import Page, Paging, page
from letopis.usecases.service import Service
from letopis.usecases.wording import (
    WordedPending,
    WordedRemark,
    WordedRuling,
    worded_pending,
    worded_remarks,
    worded_rulings,
)


class GameStanding(Struct, frozen=True, kw_only=True):
    """What every form of a game tells."""

    id: UUID
    """The game's id."""
    mission: str
    mission_title: str
    """The mission's name, in the reader's language."""
    title: str | None
    """What the game is called, unless nothing was given or it has been erased."""
    external_id: str | None
    """An app's own id for it, unless none was given or it has been erased."""
    seq: int
    """The number of the last entry."""
    revision: int
    """The number of the last entry that changed play."""
    status: GameStatus
    turn: int
    """0 during the set-up."""
    score: dict[str, int]
    """Points by seat."""
    outcome: Outcome | None
    """Null until the game has ended."""
    provisional: bool
    """Whether a dispute is open."""
    seats: list[SeatedPlayer]
    """The seats, with who holds them."""
    tournament: UUID | None
    """The id of the game's tournament, if it has one."""
    public: bool
    """Whether anyone may read it with no token."""
    ranked: bool
    """False for a fork or an import."""


class GameSummary(GameStanding, frozen=True, kw_only=True):
    """A game in a list."""

    opened_at: datetime
    """When it was opened."""
    updated_at: datetime
    """When its last entry was made."""


class GameView(GameStanding, frozen=True, kw_only=True):
    """A game at one entry."""

    hash: Hash
    """The SHA-256 of the last entry."""
    rules_revision: int
    """The revision of the mission's rules under which the game is played."""
    mode: Mode
    dice: DiceRule
    options: dict[str, OptionValue]
    """Every house-rule option, with its value."""
    table: Table
    imported: bool
    """An imported game is read-only."""
    forked_from: ForkPoint | None
    phase: str
    """The mission's code for the phase."""
    active: str | None
    """The seat whose turn it is."""
    board: Board
    """The pieces on the table, by id."""
    zones: list[Zone]
    """The areas worth drawing."""
    play: AnyView
    """The mission's own part of the state."""
    display: Display
    names: dict[str, str]
    """By id, what rulings call each seat, unit and model that has a name. Namesakes have their ids added."""
    remarks: list[WordedRemark]
    """Who holds what, in words."""
    pending: WordedPending
    fouls: list[WordedRuling]
    """The violations that were let stand."""
    waivers: tuple[Waiver, ...]
    """The judges' waivers that are in force."""
    warnings: tuple[SeatWarning, ...]
    """The judges' warnings."""
    withdrawn: tuple[str, ...]
    """The seats that conceded or forfeited."""
    undo_request: UndoRequest | None
    proposal: Proposal | None
    confirmed_by: tuple[str, ...]
    """The seats that have confirmed the result."""
    corrections: list[int]
    """The entries in which a judge, or the seats together, corrected play."""
    own_seats: list[str]
    """The seats that the asking token may act for."""


class Moment(Value, frozen=True):
    """Which state of a game to read."""

    at: Seq | None = None
    """The game as it stood after this entry."""
    history: Literal["played", "ruled"] | None = field(default=None, name="as")
    """`played`: as the players last left it, before later corrections. `ruled`, with `at`: only the play that is still
    in force, as far as that entry."""


class GameFilter(Paging, frozen=True):
    """Which games to list."""

    mission: Id | None = None
    """Only games of this mission."""
    player: Name | None = None
    """A player's exact name, or their id in a tournament."""
    tournament: UUID | None = None
    """Only games of this tournament."""
    status: GameStatus | None = None
    """Only games with this status."""
    external_id: Name | None = None
    """Only games to which an app has given exactly this id."""


async def game_at(service: Service, caller: Caller, game_id: UUID, moment: Moment) -> LoadedGame:
    now = await read_game(service, caller, game_id)
    if moment.at is None:
        corrected = moment.history == "played" and now.game.last_played != now.game.revision
        return await as_it_stood(service, now, now.game.last_played) if corrected else now
    then = await as_it_stood(service, now, moment.at)
    if moment.history != "ruled":
        return then
    fouls = tuple(foul for move in line_of(now.game.past) if move.seq <= moment.at for foul in move.fouls)
    return replace(then, game=replace(then.game, state=now.game.state_as_ruled(moment.at), fouls=fouls))


async def game_view(service: Service, caller: Caller, loaded: LoadedGame, names: Texts | None = None) -> GameView:
    if names is None:
        digests = loaded.title, loaded.external_id, *(each.player for each in loaded.seats)
        names = await texts_of(service, [loaded.id], set(filter(None, digests)))
    held = seats_held(caller.token, loaded.audience, loaded.players)
    game, mission, state, setup = loaded.game, loaded.mission, loaded.game.state, loaded.game.state.setup
    seats = _named(loaded.seats, names)
    players = {each.seat: each.player for each in seats if each.player}
    words = mission.table_words(caller.language, game.opening.setup, players)
    return GameView(
        id=loaded.id,
        mission=setup.mission_id,
        mission_title=words.mission["title"],
        title=names.get(loaded.title or ""),
        external_id=names.get(loaded.external_id or ""),
        seq=game.seq,
        revision=game.revision,
        status=game.status,
        turn=state.turn,
        score=state.score,
        outcome=state.outcome,
        provisional=game.provisional,
        seats=seats,
        tournament=loaded.audience.parent,
        public=loaded.audience.public,
        ranked=loaded.ranked,
        hash=game.head.hash,
        rules_revision=mission.revision,
        mode=setup.mode,
        dice=setup.dice,
        options=asdict(setup.options.in_force()) | dict(setup.own_options),
        table=setup.table,
        imported=loaded.imported,
        forked_from=game.opening.forked_from,
        phase=state.phase,
        active=state.active,
        board=state.board,
        zones=list(mission.zones(state)),
        play=mission.view(state),
        display=mission.display(state),
        names={id: named.label for id, named in words.names.items()},
        remarks=worded_remarks(words, mission.summary(state)),
        pending=worded_pending(words, game),
        fouls=worded_rulings(words, game.fouls),
        waivers=state.waivers,
        warnings=game.warnings,
        withdrawn=state.withdrawn,
        undo_request=game.undo_request,
        proposal=game.proposal,
        confirmed_by=game.confirmed_by,
        corrections=list(game.corrections),
        own_seats=[seat for seat in loaded.players if seat in held],
    )


async def make_public(service: Service, caller: Caller, game_id: UUID) -> GameView:
    """Who may read a game is this server's affair, and no part of the game's record."""
    require_owner(caller, await service.audience(game_id, "game"))
    await service.store.log.append(also=[publicity(game_id)])
    return await game_view(service, caller, await read_game(service, caller, game_id))


async def list_games(service: Service, caller: Caller, wanted: GameFilter) -> Page[GameSummary]:
    """Newest first."""
    given = {"mission": wanted.mission, "tournament": wanted.tournament, "status": wanted.status}
    scope, limit = visible_to(caller.token), wanted.limit + 1
    before, player, external_id = wanted.before(), wanted.player, wanted.external_id
    listed = await service.store.projected(find_games, scope, before, limit, player, external_id, **given)
    rows = page(_listed(listed), wanted, lambda row: row.position)
    titles = {id: played.title(caller.language) for id, played in BUILT_IN.items()}
    return Page([_summary(row, titles, caller.language) for row in rows.items], rows.next)


class _Listed(GameSummary, frozen=True, kw_only=True):
    """A summary as the store has it, with digests for names."""

    position: int
    open_disputes: int
    mission_titles: dict[Language, str] | None
    texts: dict[str, str] | None
    mission_title: str = ""
    provisional: bool = False


_listed = msgspec.json.Decoder(list[_Listed]).decode


def _summary(row: _Listed, titles: Mapping[str, str], language: Language) -> GameSummary:
    names = readable(row.texts or {})
    worded: dict[str, Any] = {
        "mission_title": row.mission_titles[language] if row.mission_titles else titles[row.mission],
        "title": names.get(row.title or ""),
        "external_id": names.get(row.external_id or ""),
        "provisional": row.open_disputes > 0,
        "seats": _named(row.seats, names),
    }
    return GameSummary(**{name: getattr(row, name) for name in GameSummary.__struct_fields__} | worded)


def _named(seats: Iterable[SeatedPlayer], names: Texts) -> list[SeatedPlayer]:
    return [replace(seat, player=names.get(seat.player or "")) for seat in seats]
