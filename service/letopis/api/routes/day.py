"""The day of an event: its details, sign-up, army lists, the clock, players' cards, links and spectators."""

from uuid import UUID

from letopis.api.http.charset import with_charset
from letopis.api.http.operation import Call, creation, operation
from letopis.api.routes.tournaments import ONE
from letopis.formats.sheet_export import CSV_MEDIA_TYPE, XLSX_MEDIA_TYPE
from letopis.tournament.day.clock import ClockOrder
from letopis.tournament.day.details import DetailsChange
from letopis.tournament.day.signups import CheckIn, NewSignUp, SignUpChoice
from letopis.tournament.settings import PlayerId
from letopis.usecases.errors import Conflict, Forbidden, LimitReached
from letopis.usecases.paging import Page, Paging
from letopis.usecases.tournaments import history, opening
from letopis.usecases.tournaments.day import cards, clock, links, lists, signups
from letopis.usecases.tournaments.views import EnteredPlayer, TournamentPlayer, TournamentView

_PLAYER = ONE + "/players/{player_id}"
_FIRST = {"sign_ups": ["s1"]}


@operation("PATCH", f"{ONE}/details", problems=[Conflict], example={"date": "2027-03-13", "place": "Bastion club"})
async def change_details(call: Call, tournament_id: UUID, body: DetailsChange) -> TournamentView:
    """Change an event's date, place, description or points limit."""
    return await opening.amend_details(call.service, call.caller, tournament_id, body)


@creation(f"{ONE}/sign-up-link", problems=[Conflict])
async def open_sign_up(call: Call, tournament_id: UUID) -> signups.SignUpLink:
    """Open sign-up, and get its link. Any earlier link stops working."""
    return await signups.open_sign_up(call.service, call.caller, tournament_id)


@operation("DELETE", f"{ONE}/sign-up-link", status=204, problems=[Conflict])
async def close_sign_up(call: Call, tournament_id: UUID) -> None:
    """Close sign-up. Those who have signed up can still be admitted."""
    await signups.close_sign_up(call.service, call.caller, tournament_id)


@operation("GET", f"{ONE}/invitation", anonymous=True, problems=[Forbidden])
async def get_invitation(call: Call, tournament_id: UUID, query: signups.InvitationQuery) -> signups.Invitation:
    """Read what the sign-up page shows. The link's `code` opens this much of a private event, and no more."""
    return await signups.get_invitation(call.service, call.caller, tournament_id, query.code)


@operation(
    "POST",
    f"{ONE}/sign-ups",
    status=201,
    anonymous=True,
    problems=[Conflict, Forbidden, LimitReached],
    example={"name": "Olga", "club": "Bastion", "key": "any-long-random-secret"},
)
async def sign_up(call: Call, tournament_id: UUID, body: NewSignUp) -> signups.SignUpAnswer:
    """Ask to play, with no token.

    Send the same `key` again to learn the answer: once the player is admitted, it brings their token. Until then
    only officials see the name. At most 1,000 sign-ups may wait, and one link takes 2,048.
    """
    return await signups.sign_up(call.service, call.caller, tournament_id, body)


@operation("GET", f"{ONE}/sign-ups")
async def list_sign_ups(call: Call, tournament_id: UUID) -> Page[signups.WaitingSignUp]:
    """List all who wait to be admitted, the earliest first."""
    return await signups.list_waiting(call.service, call.caller, tournament_id)


@creation(f"{ONE}/sign-ups/admit", problems=[Conflict, LimitReached], example=_FIRST)
async def admit_sign_ups(call: Call, tournament_id: UUID, body: SignUpChoice) -> Page[EnteredPlayer]:
    """Enter people who signed up as players: all of these, or none."""
    return Page(await signups.admit(call.service, call.caller, tournament_id, body), None)


@operation("POST", f"{ONE}/sign-ups/decline", status=204, once=True, problems=[Conflict], example=_FIRST)
async def decline_sign_ups(call: Call, tournament_id: UUID, body: SignUpChoice) -> None:
    """Turn sign-ups down, and delete their names."""
    await signups.decline(call.service, call.caller, tournament_id, body)


@operation("POST", f"{ONE}/check-ins", once=True, problems=[Conflict], example={"players": ["p1"]})
async def check_in_players(call: Call, tournament_id: UUID, body: CheckIn) -> Page[TournamentPlayer]:
    """Check players in, or take that back. Whoever has not dropped is paired, checked in or not."""
    return await signups.check_in(call.service, call.caller, tournament_id, body)


@operation("POST", f"{ONE}/check-ins/drop-absent", once=True, problems=[Conflict])
async def drop_absent_players(call: Call, tournament_id: UUID) -> Page[TournamentPlayer]:
    """Drop everyone who is not checked in, and list them."""
    return await signups.drop_absent(call.service, call.caller, tournament_id)


@creation(
    f"{_PLAYER}/lists",
    heavy="registration",
    problems=[Conflict],
    accepts=["text/plain", CSV_MEDIA_TYPE, XLSX_MEDIA_TYPE, "application/xml", "application/zip"],
    example="Captain (90 pts)\nScouts (75 pts)\n",
)
async def hand_in_list(
    call: Call, tournament_id: UUID, player_id: PlayerId, body: bytes, query: lists.ListOptions
) -> lists.AcceptedList:
    """Hand in a player's army list, in place of any earlier one for the same game.

    The body is a text, a sheet, or a BattleScribe or New Recruit file. If the event plays a mission that takes a
    roster, the list becomes that roster. A list above the points limit is refused. The player may replace it until
    they are paired or the lists are revealed, and the organiser at any time.
    """
    how = with_charset(query, call, body)
    return await lists.hand_in(call.service, call.caller, tournament_id, player_id, body, how)


@creation(
    f"{_PLAYER}/lists/edited",
    heavy="registration",
    problems=[Conflict],
    example={"file": "Q2FwdGFpbiAoOTAgcHRzKQ==", "roster": {"units": [{"name": "Captain", "models": [{"lp": 14}]}]}},
)
async def hand_in_edited_list(
    call: Call, tournament_id: UUID, player_id: PlayerId, body: lists.EditedList, query: lists.ListOptions
) -> lists.AcceptedList:
    """Hand in an army list whose roster has been edited, as one of a later edition must be.

    The list's text and cost are still read from the file.
    """
    return await lists.hand_in(call.service, call.caller, tournament_id, player_id, body.file, query, body.roster)


@operation("GET", f"{_PLAYER}/lists", anonymous=True)
async def get_player_lists(call: Call, tournament_id: UUID, player_id: PlayerId) -> Page[lists.PlayerList]:
    """Read a player's army lists: one for each game that the event plays."""
    return await lists.lists_of(call.service, call.caller, tournament_id, player_id)


@operation("DELETE", f"{_PLAYER}/lists", status=204, problems=[Conflict])
async def withdraw_lists(call: Call, tournament_id: UUID, player_id: PlayerId) -> None:
    """Take back the army lists that a player has handed in."""
    await lists.withdraw(call.service, call.caller, tournament_id, player_id)


@operation("GET", f"{ONE}/lists", anonymous=True)
async def list_army_lists(call: Call, tournament_id: UUID, query: Paging) -> Page[lists.ListSummary]:
    """List who has handed in an army list, the earliest first."""
    return await lists.list_lists(call.service, call.caller, tournament_id, query)


@operation("POST", f"{ONE}/lists/seal", once=True, problems=[Conflict])
async def seal_lists(call: Call, tournament_id: UUID) -> TournamentView:
    """Seal the army lists that are handed in from now on.

    The log gets only salted digests. Until the lists are revealed, no export, message or game holds their words.
    """
    return await lists.seal(call.service, call.caller, tournament_id)


@operation("POST", f"{ONE}/lists/reveal", once=True, problems=[Conflict])
async def reveal_lists(call: Call, tournament_id: UUID) -> TournamentView:
    """Reveal the sealed army lists to all who may read the tournament. This cannot be undone."""
    return await lists.reveal(call.service, call.caller, tournament_id)


@operation("GET", f"{ONE}/clock", anonymous=True)
async def get_clock(call: Call, tournament_id: UUID) -> clock.RoundClock:
    """Read the time that is left in the round."""
    return await clock.get_clock(call.service, call.caller, tournament_id)


@operation("POST", f"{ONE}/clock", once=True, problems=[Conflict], example={"action": "start", "minutes": 150})
async def set_clock(call: Call, tournament_id: UUID, body: ClockOrder) -> clock.RoundClock:
    """Start, pause, resume, extend or clear the round's clock. Judges may too."""
    return await clock.set_clock(call.service, call.caller, tournament_id, body)


@operation("GET", f"{_PLAYER}/card", anonymous=True)
async def get_player_card(call: Call, tournament_id: UUID, player_id: PlayerId) -> cards.PlayerCard:
    """Read a player's card: their table, opponents, clock, place, penalties, disputes and verdicts."""
    return await cards.get_card(call.service, call.caller, tournament_id, player_id)


@operation("GET", "/v1/games/{game_id}/table", anonymous=True)
async def get_game_table(call: Call, game_id: UUID) -> cards.GameTable:
    """Read a game's tournament, round, table and clock. A table's own token may, though the tournament is private."""
    return await cards.get_game_table(call.service, call.caller, game_id)


@operation("GET", f"{ONE}/history", anonymous=True, heavy="long")
async def list_tournament_history(call: Call, tournament_id: UUID, query: Paging) -> Page[history.ToldEntry]:
    """Tell in words who changed what, when, and from what; the newest first."""
    return await history.list_history(call.service, call.caller, tournament_id, query)


@operation("GET", f"{ONE}/links", problems=[Conflict])
async def get_tournament_links(call: Call, tournament_id: UUID) -> links.TournamentLinks:
    """Get every link again: each player's and judge's, the spectators', and the one for signing up."""
    call.headers["cache-control"] = "no-store"
    return await links.get_links(call.service, call.caller, tournament_id)


@creation(f"{ONE}/spectator-link", problems=[Conflict])
async def invite_spectators(call: Call, tournament_id: UUID) -> links.SpectatorLink:
    """Make a link with which anyone may read a private tournament. Any earlier one is revoked."""
    return await links.invite_spectators(call.service, call.caller, tournament_id)


@operation("DELETE", f"{ONE}/spectator-link", status=204, problems=[Conflict])
async def dismiss_spectators(call: Call, tournament_id: UUID) -> None:
    """Revoke the spectators' link. The answer takes a second, after which it opens nothing and its streams end."""
    await links.dismiss_spectators(call.service, call.caller, tournament_id)


@operation("POST", f"{ONE}/make-public", problems=[Conflict])
async def make_tournament_public(call: Call, tournament_id: UUID) -> TournamentView:
    """Let anyone read a tournament and all its games, for good. Sealed lists stay sealed."""
    return await opening.make_public(call.service, call.caller, tournament_id)
