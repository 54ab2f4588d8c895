"""What a phone shows, each in one small answer: a player's card, and the table at which a game is played."""

from uuid import UUID

from msgspec import Struct

from letopis.engine.phrases import Phrase
from letopis.store.disputes import any_disputed
from letopis.store.scopes import among
from letopis.tournament.day.lists import is_changeable
from letopis.tournament.day.state import EventDetails
from letopis.tournament.state import Tournament, TournamentStatus
from letopis.usecases.access import Caller, is_insider, may_read, require_reader
from letopis.usecases.credentials.tokens import secret_of
from letopis.usecases.disputes.queue import DisputeSummary, disputes_in
from letopis.usecases.errors import NotFound
from letopis.usecases.service import Service
from letopis.usecases.tournaments.day.clock import Countdown, show_clock
from letopis.usecases.tournaments.log import load, problems, read
from letopis.usecases.tournaments.penalties import TournamentPenalty, show_penalty
from letopis.usecases.tournaments.standings import PlayerRound, ranked, rounds_of
from letopis.usecases.tournaments.views import PlayerRef, player_ref


class CardPlayer(PlayerRef, frozen=True):
    """A player on a card."""

    club: str | None
    """The player's club."""
    army: str | None
    """A label for the player's army."""
    list_seq: int | None
    """The entry in which they last handed in an army list; 0 if the organiser entered a roster, and null for none."""
    list_sealed: bool
    """Whether that list is sealed."""


class CardTable(Struct, frozen=True):
    """Where a player is in the latest round."""

    table: int | None
    """Null for a bye."""
    title: str | None
    """What the round plays, in the reader's language."""
    game: UUID | None
    """The id of the table's game, if it has one."""
    opponents: list[CardPlayer]
    """The others at the table."""
    clock: Countdown | None
    """This table's time, if the round has a clock."""


class PlayerCard(Struct, frozen=True):
    """All that a player needs at a glance."""

    name: str
    """The tournament's name."""
    status: TournamentStatus
    round: int
    """The latest round that was published, or 0."""
    revised: list[PlayerRef]
    """The players whose results or penalties have changed since the tournament finished."""
    in_cut: bool
    """Whether the latest round is part of the cut."""
    details: EventDetails
    lists_sealed: bool
    """Whether a list that is handed in now is sealed."""
    player: CardPlayer
    checked_in: bool
    """Whether the player has been checked in."""
    dropped: bool
    """Whether the player is paired no more."""
    may_change_list: bool
    """Whether the player may still replace a list. A first one is taken until the end."""
    enters_scores: bool
    """Whether the event has extra scores that players enter."""
    now: CardTable | None
    """Null if the latest round has no place for the player."""
    rank: int | None
    """The place in the standings, from 1. Null for a player who is not in them."""
    ranked: int
    """How many players the standings have."""
    points: float
    """Tournament points."""
    rounds: list[PlayerRound]
    """The player's rounds, in order."""
    penalties: list[TournamentPenalty]
    """Those of the player's that count."""
    disputes: list[DisputeSummary]
    """The disputes of the player's games with their verdicts, whoever opened them; the oldest first."""


class GameTable(Struct, frozen=True):
    """A game's place in its tournament."""

    tournament: UUID
    """The tournament's id."""
    name: str
    """The tournament's name."""
    round: int
    table: int
    link: str | None
    """The path of the tournament's page. For a private one it has the spectators' token, or is null without one."""
    clock: Countdown | None
    """This table's time, while its round is the latest and has a clock."""


async def get_card(service: Service, caller: Caller, id: UUID, player: str) -> PlayerCard:
    loaded = await read(service, caller, id)
    with problems():
        loaded.state.player(player)
    state, placings = loaded.state, await ranked(loaded)
    placing = next((each for each in placings if each.player.id == player), None)
    rounds = rounds_of(loaded, placing) if placing else []
    games = [each.game for each in rounds if each.game]
    # Reading the tournament has brought the projections level, unless it was imported.
    is_disputed = games and (loaded.imported or await service.store.run(any_disputed, games))
    penalties = [each for each in state.penalties.values() if each.player == player and not each.lifted]
    latest = next((each for each in rounds if each.round == len(state.rounds)), None)
    return PlayerCard(
        name=state.name,
        status=state.status,
        round=len(state.rounds),
        revised=[player_ref(state.players[id]) for id in state.revised],
        in_cut=any(round.cut for round in state.rounds[-1:]),
        details=state.day.details,
        lists_sealed=state.day.sealing == "sealed",
        player=_card_player(state, player),
        checked_in=state.players[player].checked_in,
        dropped=state.players[player].dropped,
        may_change_list=is_changeable(state, player) and not state.finished,
        enters_scores=any(each.entered_by != "officials" for each in state.settings.extras or ()),
        now=_card_table(service, caller, state, latest) if latest else None,
        rank=placing.rank if placing else None,
        ranked=len(placings),
        points=float(placing.points) if placing else 0,
        rounds=rounds,
        penalties=[show_penalty(loaded, each) for each in penalties],
        disputes=await disputes_in(service, caller, among(games)) if is_disputed else [],
    )


async def get_game_table(service: Service, caller: Caller, game: UUID) -> GameTable:
    audience = await service.audience(game, "game")
    require_reader(caller, audience)
    loaded = await load(service, audience.parent) if audience.parent else None
    found = loaded.games.get(game) if loaded else None
    is_reader = loaded is not None and may_read(caller.token, loaded.audience)
    # A game that was made public by itself tells a stranger nothing of its private tournament.
    if loaded is None or found is None or not (is_reader or is_insider(caller.token, audience)):
        raise NotFound(Phrase("day.no_table"))
    state, (round, table) = loaded.state, found
    link = f"/tournaments/{loaded.id}" if is_reader else None
    if not is_reader and state.day.spectators and not loaded.imported and caller.signed_in.role != "app":
        link = f"/tournaments/{loaded.id}#token={secret_of(service.derive, state.day.spectators)}"
    is_latest = any(round is each for each in state.rounds[-1:])
    clock = show_clock(state, service.now()).at(table.number) if is_latest else None
    return GameTable(loaded.id, state.name, round.number, table.number, link, clock)


def _card_player(state: Tournament, id: str) -> CardPlayer:
    player, lists = state.players[id], state.day.lists.get(id, ())
    seq = lists[-1].seq if lists else 0 if player.rosters else None
    return CardPlayer(id, player.name, player.club, player.army, seq, any(each.sealed for each in lists))


def _card_table(service: Service, caller: Caller, state: Tournament, own: PlayerRound) -> CardTable:
    opponents = [_card_player(state, each.id) for each in own.opponents]
    plan, mission = state.round(own.round).plan, state.catalogue().get(own.mission or "")
    title = (plan and plan.title) or (mission.title(caller.language) if mission else None)
    return CardTable(own.table, title, own.game, opponents, show_clock(state, service.now()).at(own.table))
