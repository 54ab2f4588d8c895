"""A tournament's players and judges, and the tokens that come with them."""

import asyncio
from collections.abc import Sequence
from uuid import UUID

from msgspec.structs import asdict

from letopis.engine.values import Name
from letopis.record.texts import Redactor
from letopis.store.database import Sql
from letopis.store.tokens import revocation
from letopis.tournament import registration
from letopis.tournament.events import TournamentEvent
from letopis.tournament.registration import NewJudge, NewPlayer, PlayerChange
from letopis.tournament.state import Player, Tournament
from letopis.usecases.access import Audience, Caller, require_owner
from letopis.usecases.credentials.tokens import LEASE, IssuedToken, grant, keep
from letopis.usecases.missions.finding import offered_to
from letopis.usecases.paging import Page, Paging, page
from letopis.usecases.service import Service
from letopis.usecases.tournaments.loaded import LoadedTournament
from letopis.usecases.tournaments.log import Authority, Decide, change, problems, read
from letopis.usecases.tournaments.views import AppointedJudge, EnteredPlayer, TournamentPlayer, show_player


class PlayerFilter(Paging, frozen=True):
    """Which players to list."""

    external_id: Name | None = None
    """Only players to whom an app has given exactly this id."""


async def enter(service: Service, caller: Caller, id: UUID, players: Sequence[NewPlayer]) -> list[EnteredPlayer]:
    offered = await offered_to(service, caller, id, (mission for player in players for mission in player.rosters))
    return await enter_by(
        service,
        caller,
        id,
        len(players),
        lambda state, redactor: registration.enter_players(state, players, redactor, offered),
    )


async def enter_by(service: Service, caller: Caller, id: UUID, count: int, decide: Decide) -> list[EnteredPlayer]:
    """Logs the entry of `count` players, and issues their tokens with it."""

    def entered(loaded: LoadedTournament) -> list[tuple[Player, IssuedToken]]:
        return [
            (player, grant(service, "player", loaded.audience.owner, tournament=id, player=player.id))
            for player in list(loaded.state.players.values())[-count:]
        ]

    loaded = await change(service, caller, id, decide, also=lambda _, after: [keep(each for _, each in entered(after))])
    return [EnteredPlayer(**asdict(player), token=issued.token) for player, issued in entered(loaded)]


async def list_players(service: Service, caller: Caller, id: UUID, wanted: PlayerFilter) -> Page[TournamentPlayer]:
    players = list(enumerate((await read(service, caller, id)).state.players.values(), 1))
    found = [each for each in players[wanted.number() :] if wanted.external_id in (None, each[1].external_id)]
    shown = page(found, wanted, lambda numbered: numbered[0])
    return Page([show_player(player) for _, player in shown.items], shown.next)


async def get_player(service: Service, caller: Caller, id: UUID, player: str) -> TournamentPlayer:
    loaded = await read(service, caller, id)
    with problems():
        return show_player(loaded.state.player(player))


async def correct(service: Service, caller: Caller, id: UUID, player: str, wanted: PlayerChange) -> TournamentPlayer:
    offered = await offered_to(service, caller, id, wanted.rosters or ())
    loaded = await change(
        service,
        caller,
        id,
        lambda state, redactor: registration.change_player(state, player, wanted, redactor, offered),
    )
    return show_player(loaded.state.player(player))


async def drop(service: Service, caller: Caller, id: UUID, player: str) -> TournamentPlayer:
    loaded = await change(
        service, caller, id, lambda state, _: registration.drop_player(state, player), authority=organiser_or(player)
    )
    return show_player(loaded.state.player(player))


async def bring_back(service: Service, caller: Caller, id: UUID, player: str) -> TournamentPlayer:
    loaded = await change(service, caller, id, lambda state, _: registration.return_player(state, player))
    return show_player(loaded.state.player(player))


async def appoint(service: Service, caller: Caller, id: UUID, new: NewJudge) -> AppointedJudge:
    owner = (await service.audience(id, "tournament")).owner

    def token_of(judge: str) -> IssuedToken:
        return grant(service, "judge", owner, tournament=id, player=new.player, judge=judge)

    def decide(state: Tournament, redactor: Redactor) -> TournamentEvent:
        return registration.appoint_judge(state, new, lambda judge: token_of(judge).id, redactor)

    def with_token(_: LoadedTournament, after: LoadedTournament) -> list[Sql]:
        return [keep([token_of([*after.state.judges][-1])])]

    loaded = await change(service, caller, id, decide, also=with_token)
    judge = [*loaded.state.judges.values()][-1]
    return AppointedJudge(**asdict(judge), token=token_of(judge.id).token)


async def dismiss(service: Service, caller: Caller, id: UUID, judge: str) -> None:
    def revoking(_: LoadedTournament, after: LoadedTournament) -> list[Sql]:
        return [revocation(after.state.judge(judge).token_id, service.now())]

    await change(service, caller, id, lambda state, _: registration.dismiss_judge(state, judge), also=revoking)
    await asyncio.sleep(LEASE)


def organiser_or(player: str) -> Authority:
    """For what a player may also do to themselves."""

    def authority(caller: Caller, audience: Audience) -> None:
        token = caller.signed_in
        if (token.role, token.tournament, token.player) != ("player", audience.stream, player):
            require_owner(caller, audience)

    return authority
