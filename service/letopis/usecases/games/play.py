"""Opening a game, and posting actions to it."""

# The annotations of a nested function would else be worked out at every request.
from __future__ import annotations

import asyncio
from collections.abc import Mapping
from typing import Any
from uuid import UUID

from msgspec import Struct
from msgspec.structs import asdict, replace

from letopis.engine.actions import Action, Concede, Forfeit
from letopis.engine.phrases import Phrase
from letopis.engine.state import Setup
from letopis.missions.catalogue import revision_of
from letopis.record.bodies import ActionTaken, GameOpened
from letopis.record.entries import NO_HASH, Stamp
from letopis.record.play import Unplayable, Written, open_game, post
from letopis.record.signatures import Receipt
from letopis.record.texts import Texts, pack, readable
from letopis.store.log import Append
from letopis.usecases.access import Audience, Caller, is_insider, require_organiser
from letopis.usecases.credentials.tokens import IssuedToken, grant, token_rows, trusting
from letopis.usecases.errors import AgainstRules, Forbidden, LimitReached
from letopis.usecases.games.cache import LoadedGame
from letopis.usecases.games.log import (
    Committed,
    Revisions,
    names_in,
    recall_entry,
    receipt_of,
    require_neutral_judge,
    require_revision,
    require_seat,
    write_game,
)
from letopis.usecases.games.results import ActionResult, BriefResult, brief_result, full_result, summary_of
from letopis.usecases.games.views import GameView, game_view
from letopis.usecases.idempotency import commit, new_id, once
from letopis.usecases.missions.setups import setup_of
from letopis.usecases.service import Service
from letopis.usecases.wording import WordedRuling, worded_rulings

ENTRY_LIMIT = 50_000


class OpenedGame(GameView, frozen=True, kw_only=True):
    """A new game, with its tokens."""

    tokens: dict[str, str]
    """By seat, the token that acts for it."""
    scorekeeper_token: str
    """One token that records for every seat."""
    rulings: list[WordedRuling]
    """Those of the first entry."""
    receipt: Receipt | None


class Violations(Struct, frozen=True):
    """The clauses that were broken."""

    rulings: list[WordedRuling]
    """What the referee decided, in order."""


class UnplayableSetup(AgainstRules):
    """The mission cannot be played on this set-up."""

    carries = Violations


class PreparedGame(Struct, frozen=True):
    """A game that is ready to commit: `commit` takes its `append`, and `keep` its tokens."""

    loaded: LoadedGame
    body: GameOpened
    append: Append
    tokens: list[IssuedToken]


def prepare_game(
    service: Service,
    caller: Caller,
    stamp: Stamp,
    game_id: UUID,
    setup: Setup,
    owner: UUID,
    *,
    tournament: UUID | None = None,
    players: Mapping[str, str] | None = None,
) -> PreparedGame:
    """Decides a game's first entry, and writes nothing. `players` gives each seat's id in the tournament."""
    try:
        written = open_game(game_id, setup, stamp, service.derive, tournament, players)
    except Unplayable as error:
        words = revision_of(setup.mission, setup.rules_revision).words(caller.language, setup)
        rulings = worded_rulings(words, error.rulings)
        raise UnplayableSetup(summary_of(rulings), Violations(rulings), code="setup.unplayable") from None
    return admit(service, written, Audience(game_id, owner, setup.public, tournament))


def admit(service: Service, written: Written[GameOpened], audience: Audience) -> PreparedGame:
    """Makes a first entry into a game of this server."""
    loaded = LoadedGame(audience.stream, audience, written.game)
    append = Append(loaded.id, "game", 0, NO_HASH, [written.line], pack(written.texts), ownership=audience.ownership)
    return PreparedGame(loaded, written.body, append, table_tokens(service, loaded))


def table_tokens(service: Service, loaded: LoadedGame) -> list[IssuedToken]:
    """The scorekeeper's token, and then each seat's."""
    owner = loaded.audience.owner
    seats = (grant(service, "seat", owner, game=loaded.id, seat=seat) for seat in loaded.players)
    return [grant(service, "scorekeeper", owner, game=loaded.id), *seats]


async def create_game(service: Service, caller: Caller, asked: Setup | Mapping[str, Any]) -> OpenedGame:
    owner = require_organiser(caller).organiser

    async def write() -> OpenedGame:
        setup = await setup_of(service, caller, asked)
        stamp = service.stamp(caller)
        prepared = prepare_game(service, caller, stamp, new_id(service, caller), setup, owner)
        return await commit_game(service, caller, prepared)

    return await once(service, caller, write, lambda game_id, _: recall_game(service, caller, game_id))


async def commit_game(service: Service, caller: Caller, prepared: PreparedGame) -> OpenedGame:
    texts = readable(prepared.append.texts)

    async def answer() -> OpenedGame:
        # The writer goes first, so that the database commits while the game is put into words.
        await asyncio.sleep(0)
        first = Committed(prepared.loaded, prepared.body, receipt_of(service, prepared.loaded))
        return await _opened(service, caller, first, prepared.tokens, texts)

    with trusting(service, prepared.tokens):
        append = replace(prepared.append, tokens=token_rows(prepared.tokens))
        _, opened = await asyncio.gather(commit(service, caller, append), answer())
    service.games.put(prepared.loaded)
    service.player_names[prepared.loaded.id.int] = 0, names_in(prepared.loaded, texts)
    return opened


async def recall_game(service: Service, caller: Caller, game_id: UUID) -> OpenedGame:
    """What `commit_game` answered, for a retry under the same idempotency key."""
    first = await recall_entry(service, caller, game_id, 1)
    return await _opened(service, caller, first, table_tokens(service, first.loaded))


async def _opened(
    service: Service,
    caller: Caller,
    first: Committed[GameOpened],
    tokens: list[IssuedToken],
    texts: Texts | None = None,
) -> OpenedGame:
    scorekeeper, *seats = tokens
    game, view = first.loaded.game, await game_view(service, caller, first.loaded, texts)
    players = {each.seat: each.player for each in view.seats if each.player}
    words = game.mission.table_words(caller.language, game.opening.setup, players)
    return OpenedGame(
        **asdict(view),
        tokens={issued.seat or "": issued.token for issued in seats},
        scorekeeper_token=scorekeeper.token,
        rulings=worded_rulings(words, first.body.rulings),
        receipt=first.receipt,
    )


async def post_action(
    service: Service,
    caller: Caller,
    game_id: UUID,
    action: Action,
    *,
    revisions: Revisions = None,
    dry_run: bool = False,
    brief: bool = False,
) -> ActionResult | BriefResult:
    """Records an action, whether it stands or is refused. With `revisions`, play must be at one of them."""

    def decide(loaded: LoadedGame, stamp: Stamp) -> Written[ActionTaken]:
        authorise(caller, loaded, action)
        return decide_action(service, action, revisions, loaded, stamp, dry_run)

    posted = await write_game(service, caller, game_id, decide, dry_run=dry_run)
    return await (brief_result if brief else full_result)(service, posted, caller.language)


def decide_action(
    service: Service, action: Action, revisions: Revisions, loaded: LoadedGame, stamp: Stamp, dry_run: bool = False
) -> Written[ActionTaken]:
    """How an action becomes an entry, alone or in a batch, once its poster has been authorised."""
    require_revision(loaded, revisions)
    written = post(loaded.game, action, stamp, service.derive, preview=dry_run)
    if loaded.game.seq >= ENTRY_LIMIT and not _always_taken(written):
        raise LimitReached(Phrase("game.too_long", limit=ENTRY_LIMIT))
    return written


def authorise(caller: Caller, loaded: LoadedGame, action: Action) -> None:
    """What it allows goes by the action's `seat` and `authority` alone, and holds for the whole game."""
    token = caller.signed_in
    if not is_insider(token, loaded.audience) or token.role == "app":
        raise Forbidden(Phrase("access.read_only"))
    loaded.check_seat(action.seat)
    if action.authority == "seat":
        require_seat(caller, loaded, action.seat)
    elif action.authority == "judge" or token.role != "scorekeeper":
        if action.authority == "table" and token.role in ("seat", "player"):
            raise Forbidden(Phrase("access.scorekeeper_only", action=action.type))
        require_neutral_judge(caller, loaded)


def _always_taken(written: Written[ActionTaken]) -> bool:
    action = written.body.action
    ends = written.game.state.outcome is not None or isinstance(action, Concede | Forfeit)
    return action.authority == "judge" or (ends and not written.body.refused)
