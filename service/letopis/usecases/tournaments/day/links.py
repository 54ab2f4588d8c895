"""The links that an organiser hands out: to players, judges and spectators, and for signing up."""

import asyncio
from functools import partial
from uuid import UUID

from msgspec import Struct

from letopis.engine.phrases import Phrase
from letopis.record.texts import Redactor
from letopis.store.database import Sql
from letopis.store.tokens import revocation
from letopis.tournament.day import details
from letopis.tournament.day.events import SpectatorsInvited
from letopis.tournament.events import TournamentEvent
from letopis.tournament.state import Tournament
from letopis.usecases.access import Caller, require_owner
from letopis.usecases.credentials.tokens import LEASE, SPECTATORS, IssuedToken, grant, is_live, keep, tokens_of
from letopis.usecases.errors import Conflict
from letopis.usecases.service import Service
from letopis.usecases.tournaments.day.signups import sign_up_link
from letopis.usecases.tournaments.loaded import LoadedTournament
from letopis.usecases.tournaments.log import change, glance


class PersonalLink(Struct, frozen=True):
    """A player's or a judge's way in. Whoever opens it acts as that person."""

    id: str
    """The person's id in the tournament."""
    name: str | None
    """Null once it has been erased."""
    link: str | None
    """The path of their page, with their token. Null if every token of theirs has been revoked or has expired."""


class SpectatorLink(Struct, frozen=True):
    """The link with which anyone may read a private tournament and its games."""

    link: str
    """The path of the tournament's page, with the token."""


class TournamentLinks(Struct, frozen=True):
    """Every link of a tournament."""

    players: list[PersonalLink]
    """In the order of their entry."""
    judges: list[PersonalLink]
    """Those who serve."""
    spectators: str | None
    """The spectators' link, if there is one."""
    sign_up: str | None
    """The sign-up link, while sign-up is open."""


async def get_links(service: Service, caller: Caller, id: UUID) -> TournamentLinks:
    loaded = await glance(service, caller, id, require_owner)
    if loaded.imported:
        raise Conflict(Phrase("tournament.imported"))
    state, stored = loaded.state, await tokens_of(service, loaded.audience)
    # Players who came from a sheet of results have had no token.
    holders = {token.player for token in stored if token.role == "player"}
    owner = loaded.audience.owner
    lacking = [grant(service, "player", owner, tournament=id, player=each) for each in state.players.keys() - holders]
    if lacking:
        await service.store.log.append(also=[keep(lacking)])
    live = {token.id: token for token in (*stored, *lacking) if is_live(token, service.now())}
    newest = {token.player: token for token in live.values() if token.role == "player"}
    page = f"/tournaments/{id}"
    return TournamentLinks(
        [PersonalLink(each.id, each.name, _link(page, newest.get(each.id))) for each in state.players.values()],
        [
            PersonalLink(judge.id, judge.name, _link("/judge", live.get(judge.token_id)))
            for judge in state.judges.values()
            if not judge.dismissed
        ],
        _link(page, live.get(state.day.spectators)) if state.day.spectators else None,
        sign_up_link(service, loaded),
    )


async def invite_spectators(service: Service, caller: Caller, id: UUID) -> SpectatorLink:
    before = await glance(service, caller, id, require_owner)

    def token_at(seq: int) -> IssuedToken:
        return grant(service, "app", before.audience.owner, tournament=id, judge=f"entry {seq}", name=SPECTATORS)

    def decide(state: Tournament, _: Redactor) -> TournamentEvent:
        return SpectatorsInvited(token_at(state.head.seq + 1).id)

    def replacing(old: LoadedTournament, new: LoadedTournament) -> list[Sql]:
        return [keep([token_at(new.state.head.seq)]), *_revoking(service, old, new)]

    loaded = await change(service, caller, id, decide, also=replacing)
    await asyncio.sleep(LEASE if before.state.day.spectators else 0)
    return SpectatorLink(f"/tournaments/{id}#token={token_at(loaded.state.head.seq).token}")


async def dismiss_spectators(service: Service, caller: Caller, id: UUID) -> None:
    revoking = partial(_revoking, service)
    await change(service, caller, id, lambda state, _: details.dismiss_spectators(state), also=revoking)
    await asyncio.sleep(LEASE)


def _revoking(service: Service, before: LoadedTournament, _: LoadedTournament) -> list[Sql]:
    """Revokes the link that was in force."""
    token_id = before.state.day.spectators
    return [revocation(token_id, service.now())] if token_id else []


def _link(page: str, token: IssuedToken | None) -> str | None:
    return f"{page}#token={token.token}" if token else None
