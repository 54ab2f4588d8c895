"""A dispute as clients see it, with its texts in place of their digests."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct
from msgspec.structs import asdict

from letopis.engine.phrases import Phrase
from letopis.engine.state import Outcome
from letopis.engine.values import Language
from letopis.record.bodies import EntryBody
from letopis.record.disputes import Dispute, DisputeStatus, Finding, Judgment, StatementKind
from letopis.record.entries import Role
from letopis.record.game import GameStatus
from letopis.record.photos import Photo
from letopis.record.remedies import Remedy
from letopis.record.signatures import Receipt
from letopis.record.texts import Texts
from letopis.store.photos import photos_kept
from letopis.store.tokens import find_tokens
from letopis.usecases.access import Caller
from letopis.usecases.errors import NotFound
from letopis.usecases.games.cache import LoadedGame
from letopis.usecases.games.log import Committed, read_game, texts_of
from letopis.usecases.paging import Page, Paging, page
from letopis.usecases.service import Service
from letopis.usecases.tournaments.log import load

ErasableText = Annotated[str | None, Meta(description="Null once it is erased.")]
_Names = Mapping[str, str | None]


class StatementView(Struct, frozen=True):
    """What somebody said in a dispute. `seat` is null when an official spoke."""

    seq: int
    time: datetime
    """When the entry was made."""
    seat: str | None
    kind: StatementKind
    """Whether it opened the dispute, appealed, or only argued."""
    text: ErasableText


class VerdictView(Struct, frozen=True):
    """A judge's verdict. `judge` is the id of their token."""

    seq: int
    time: datetime
    """When the entry was made."""
    judge: str
    """The id of the judge's token."""
    finding: Finding
    reason: ErasableText
    remedies: tuple[Remedy, ...]
    """What the judge orders. They apply in this order."""
    superseded: bool
    """Whether the verdict on an appeal has taken its place."""
    judge_role: Role
    """Whether a judge gave it, or the organiser."""
    judge_name: str | None
    """Null for the organiser, and once it has been erased."""


class PhotoView(Struct, frozen=True):
    """A photo of the table. `seat` is null when an official added it."""

    id: int
    """The `seq` of the entry that added it."""
    time: datetime
    """When the entry was made."""
    seat: str | None
    person: str
    """Whose it is: the seat, or the id of the official's token."""
    turn: int
    """The turn that it shows. 0 is the set-up."""
    dispute: int | None
    """The id of its dispute, if it has one."""
    width: int
    """In pixels."""
    height: int
    """In pixels."""
    picture: str
    """The path of the JPEG."""
    erased: bool
    """Whether the picture is gone."""


class DisputeView(Struct, frozen=True, kw_only=True):
    """A dispute. Its id is the `seq` of the entry that opened it, and its first statement is the claim."""

    id: int
    """The `seq` of the entry that opened the dispute."""
    game: UUID
    status: DisputeStatus
    """`open` and `appealed` wait for a judge. `decided` may be appealed, and `closed` may not."""
    seat: str
    ruling: str
    clause: str
    title: str
    """The clause's title."""
    statements: list[StatementView]
    """All that was said, oldest first."""
    verdicts: list[VerdictView]
    """The verdict, and then any on appeal."""
    photos: list[PhotoView]
    """Oldest first."""


class EntryResult(Struct, frozen=True, kw_only=True):
    """A new entry, and how the game stands after it."""

    seq: int
    revision: int
    """The `seq` of the last entry that changed play."""
    game_status: GameStatus
    """The game's status after this entry."""
    provisional: bool
    """Whether a dispute is open."""
    score: dict[str, int]
    """Points by seat."""
    outcome: Outcome | None
    """Null until the game has ended."""
    receipt: Receipt | None


class DisputeResult(EntryResult, frozen=True, kw_only=True):
    """A new entry of a dispute, and how the dispute and the game stand after it."""

    id: int
    """The dispute's id."""
    dispute: DisputeView


def dispute_in(loaded: LoadedGame, dispute_id: int) -> Dispute:
    if dispute_id not in loaded.game.disputes:
        raise NotFound(Phrase("dispute.unknown", id=dispute_id))
    return loaded.game.disputes[dispute_id]


async def list_disputes(service: Service, caller: Caller, game_id: UUID, paging: Paging) -> Page[DisputeView]:
    loaded, after = await read_game(service, caller, game_id), paging.number()
    shown = page([each for each in loaded.game.disputes.values() if each.id > after], paging, lambda each: each.id)
    return Page(await _views(service, loaded, shown.items, caller.language), shown.next)


async def dispute_view(service: Service, loaded: LoadedGame, dispute_id: int, language: Language) -> DisputeView:
    [view] = await _views(service, loaded, [dispute_in(loaded, dispute_id)], language)
    return view


async def photo_views(service: Service, loaded: LoadedGame, photos: Sequence[Photo]) -> list[PhotoView]:
    kept = await service.store.run(photos_kept, loaded.id) if photos else set()
    return [
        PhotoView(
            photo.id,
            photo.time,
            photo.seat,
            photo.person,
            photo.added.turn,
            photo.added.dispute,
            photo.added.width,
            photo.added.height,
            f"/v1/games/{loaded.id}/photos/{photo.id}",
            photo.added.photo not in kept,
        )
        for photo in photos
    ]


def entry_result(committed: Committed[EntryBody]) -> EntryResult:
    game = committed.loaded.game
    return EntryResult(
        seq=game.seq,
        revision=game.revision,
        game_status=game.status,
        provisional=game.provisional,
        score=game.state.score,
        outcome=game.state.outcome,
        receipt=committed.receipt,
    )


async def dispute_result(
    service: Service, caller: Caller, committed: Committed[EntryBody], dispute_id: int
) -> DisputeResult:
    view = await dispute_view(service, committed.loaded, dispute_id, caller.language)
    return DisputeResult(**asdict(entry_result(committed)), id=dispute_id, dispute=view)


async def _views(
    service: Service, loaded: LoadedGame, disputes: Sequence[Dispute], language: Language
) -> list[DisputeView]:
    digests = {said.text for dispute in disputes for said in dispute.statements}
    digests |= {verdict.reason for dispute in disputes for verdict in dispute.verdicts}
    texts = await texts_of(service, [loaded.id], digests)
    judges = {verdict.judge for dispute in disputes for verdict in dispute.verdicts if verdict.role == "judge"}
    names = await _judges_names(service, loaded, judges) if judges else {}
    photos = await photo_views(service, loaded, [each for each in loaded.game.photos.values() if each.added.dispute])
    return [_view(loaded, dispute, texts, names, photos, language) for dispute in disputes]


async def _judges_names(service: Service, loaded: LoadedGame, tokens: set[str]) -> _Names:
    """As the tournament appointed them, or else as their tokens are named. An import names no token of this server."""
    names: dict[str, str | None] = {}
    if tournament := loaded.audience.parent:
        names = {str(judge.token_id): judge.name for judge in (await load(service, tournament)).state.judges.values()}
    for id in () if loaded.imported else tokens - names.keys():
        names[id] = next((row.name for row in await service.store.run(find_tokens, id=UUID(id))), None)
    return names


def _view(
    loaded: LoadedGame, dispute: Dispute, texts: Texts, names: _Names, photos: Sequence[PhotoView], language: Language
) -> DisputeView:
    return DisputeView(
        id=dispute.id,
        game=loaded.id,
        status=dispute.status,
        seat=dispute.seat,
        ruling=dispute.ruling,
        clause=dispute.clause,
        title=loaded.game.words(language).title(dispute.clause),
        statements=[
            StatementView(said.seq, said.time, said.seat, said.kind, texts.get(said.text))
            for said in dispute.statements
        ],
        verdicts=[_verdict(verdict, texts, names, verdict is not dispute.verdicts[-1]) for verdict in dispute.verdicts],
        photos=[photo for photo in photos if photo.dispute == dispute.id],
    )


def _verdict(verdict: Judgment, texts: Texts, names: _Names, superseded: bool) -> VerdictView:
    reason = texts.get(verdict.reason)
    return VerdictView(
        verdict.seq,
        verdict.time,
        verdict.judge,
        verdict.finding,
        reason,
        verdict.remedies,
        superseded,
        verdict.role,
        names.get(verdict.judge),
    )
