"""A tournament's players and judges. Each gets a token on entering, and nobody needs an account."""

from uuid import UUID

from letopis.api.http.charset import with_charset
from letopis.api.http.operation import Call, creation, operation
from letopis.api.routes.tournaments import ONE
from letopis.engine.values import Id
from letopis.formats.sheet_export import CSV_MEDIA_TYPE, XLSX_MEDIA_TYPE
from letopis.formats.source import UploadOptions
from letopis.tournament.registration import NewJudge, NewPlayer, PlayerChange
from letopis.tournament.settings import PlayerId
from letopis.usecases.errors import Conflict, LimitReached
from letopis.usecases.paging import Page
from letopis.usecases.tournaments import erasure, imports, mentions, people
from letopis.usecases.tournaments.erasure import NewTournamentErasure, TournamentErasure
from letopis.usecases.tournaments.imports import EnteredPlayers
from letopis.usecases.tournaments.mentions import MentionQuery, Mentions
from letopis.usecases.tournaments.views import AppointedJudge, EnteredPlayer, TournamentPlayer

_PLAYER = ONE + "/players/{player_id}"


@creation(f"{ONE}/players", problems=[Conflict, LimitReached], example={"name": "Elena", "club": "Bastion"})
async def enter_player(call: Call, tournament_id: UUID, body: NewPlayer) -> EnteredPlayer:
    """Enter a player.

    A late entrant is paired from the next round. `POST /v1/tokens` replaces a token that is lost.
    """
    [player] = await people.enter(call.service, call.caller, tournament_id, [body])
    return player


@creation(
    f"{ONE}/players/import",
    problems=[Conflict, LimitReached],
    accepts=["text/plain", CSV_MEDIA_TYPE, XLSX_MEDIA_TYPE],
    example="Galina (Bastion)\nDmitri\n",
)
async def import_players(call: Call, tournament_id: UUID, body: bytes, query: UploadOptions) -> EnteredPlayers:
    """Enter all the players of a pasted list or a sheet, or none.

    A line is `name`, `name (club)` or `name, club, army`. A sheet may name those columns in English or Russian.
    `warnings` names each row that was passed over. Addresses and timestamps are never stored.
    """
    return await imports.enter_list(call.service, call.caller, tournament_id, body, with_charset(query, call, body))


@operation("GET", f"{ONE}/players", anonymous=True)
async def list_players(call: Call, tournament_id: UUID, query: people.PlayerFilter) -> Page[TournamentPlayer]:
    """List the players in the order of their entry."""
    return await people.list_players(call.service, call.caller, tournament_id, query)


@operation("GET", _PLAYER, anonymous=True)
async def get_player(call: Call, tournament_id: UUID, player_id: PlayerId) -> TournamentPlayer:
    """Read a player's registration."""
    return await people.get_player(call.service, call.caller, tournament_id, player_id)


@operation("PATCH", _PLAYER, problems=[Conflict], example={"club": "Bastion"})
async def change_player(call: Call, tournament_id: UUID, player_id: PlayerId, body: PlayerChange) -> TournamentPlayer:
    """Correct a player's name, club, army or rosters."""
    return await people.correct(call.service, call.caller, tournament_id, player_id, body)


@operation("POST", f"{_PLAYER}/drop", once=True, problems=[Conflict])
async def drop_player(call: Call, tournament_id: UUID, player_id: PlayerId) -> TournamentPlayer:
    """Drop a player from later rounds.

    The organiser or the player may do so. A table at which they already sit still needs its result.
    """
    return await people.drop(call.service, call.caller, tournament_id, player_id)


@operation("POST", f"{_PLAYER}/return", once=True, problems=[Conflict])
async def return_player(call: Call, tournament_id: UUID, player_id: PlayerId) -> TournamentPlayer:
    """Bring a dropped player back, from the next round."""
    return await people.bring_back(call.service, call.caller, tournament_id, player_id)


@creation(f"{ONE}/judges", problems=[Conflict], example={"name": "Vera"})
async def appoint_judge(call: Call, tournament_id: UUID, body: NewJudge) -> AppointedJudge:
    """Appoint a judge, who rules on the games' disputes and may enter results and penalties."""
    return await people.appoint(call.service, call.caller, tournament_id, body)


@operation("DELETE", ONE + "/judges/{judge_id}", status=204, problems=[Conflict])
async def dismiss_judge(call: Call, tournament_id: UUID, judge_id: Id) -> None:
    """Dismiss a judge and revoke their token."""
    await people.dismiss(call.service, call.caller, tournament_id, judge_id)


@operation("GET", f"{ONE}/mentions")
async def list_mentions(call: Call, tournament_id: UUID, query: MentionQuery) -> Mentions:
    """List the claims, verdicts, notes and titles of others that may name a person, to choose which to erase.

    Ask before erasing the person: afterwards their name is no longer known, and must be given as `also`.
    """
    return await mentions.find_mentions(call.service, call.caller, tournament_id, query)


@creation(f"{ONE}/erasures", example={"person": "p1"})
async def erase_tournament_person(call: Call, tournament_id: UUID, body: NewTournamentErasure) -> TournamentErasure:
    """Erase a player's or a judge's name and words from the tournament and its games, for good.

    Their results stay, under their id, and every chain still verifies. The organiser or the player may do so.
    """
    return await erasure.erase(call.service, call.caller, tournament_id, body)
