"""A game's record in other hands: export, import, audit and erasure."""

from collections.abc import AsyncIterator, Sequence
from typing import Annotated, BinaryIO
from uuid import UUID

from msgspec import Meta, Struct
from msgspec.structs import asdict

from letopis.engine.phrases import Phrase
from letopis.engine.values import Id, Invalid, Value
from letopis.record import hearings
from letopis.record.audit import audit
from letopis.record.audit_report import WordedAudit, worded_audit
from letopis.record.bodies import TextsErased
from letopis.record.entries import Broken, Stamp
from letopis.record.exports import read_export
from letopis.record.findings import Audit
from letopis.record.play import Written
from letopis.record.signatures import PublicKey, Receipt
from letopis.record.spool import Spool
from letopis.store.texts import erasure_of
from letopis.store.tokens import unname_in_game
from letopis.tournament.audit import opens_a_tournament
from letopis.usecases import exports
from letopis.usecases.access import Audience, Caller, is_insider, may_own, require_organiser, require_reader, seats_held
from letopis.usecases.allowance import compute, heeded
from letopis.usecases.errors import Forbidden
from letopis.usecases.exports import Sealing
from letopis.usecases.games.cache import LoadedGame
from letopis.usecases.games.log import read_game, write_game
from letopis.usecases.idempotency import new_id
from letopis.usecases.importing import import_file, sections_of
from letopis.usecases.service import Service
from letopis.usecases.uploads import Upload, scratch_file

_RECEIPT = r"^[1-9][0-9]{0,8}\.[0-9a-f]{64}\.[0-9a-f]{16}\.[0-9a-f]{128}$(?!\n)"


class BroughtReceipts(Value, frozen=True):
    """Receipts to hold the record against. A player's latest one covers every entry before it."""

    receipts: Annotated[list[Annotated[str, Meta(pattern=_RECEIPT)]], Meta(max_length=100)] = []
    """Each written as `SEQ.HASH.KEY.SIGNATURE`."""


class GameAudit(WordedAudit, frozen=True):
    """What holds of a game's record. `ok` means that no part failed."""

    sealing: Sealing | None
    """Who sealed the game, if it was imported."""


class ImportOptions(Value, frozen=True):
    """How to keep an imported game."""

    public: bool = False
    """Whether anyone may read it here without a token."""


class ImportedGame(Struct, frozen=True):
    """A game that was imported. It has a new id here, and keeps its entries and hashes."""

    id: UUID
    """The game's id."""
    entries: int
    """How many entries the log has."""
    hash: str
    """The hash of the last entry."""
    sealing: Sealing


class NewGameErasure(Value, frozen=True):
    """Whose name and words to erase."""

    person: Id
    """A seat, or the id of a judge's token."""


class GameErasure(Struct, frozen=True):
    """An erasure is an entry of the game, unless the game was imported."""

    person: str
    """Whose name and words were erased."""
    seq: int | None
    receipt: Receipt | None


async def export_game(service: Service, caller: Caller, game_id: UUID, *, photos: bool = True) -> AsyncIterator[bytes]:
    """It does not fold the game, so a damaged one can still be taken away and examined."""
    require_reader(caller, await service.audience(game_id, "game"))
    return exports.export_stream(service, game_id, photos=photos)


async def audit_game(service: Service, caller: Caller, game_id: UUID, brought: BroughtReceipts) -> GameAudit:
    export = await export_game(service, caller, game_id)
    seal, keys = await exports.imported_seal(service, game_id), service.keys.trusted_keys()
    stream = seal.stream if seal else game_id
    parts = (receipt.split(".") for receipt in brought.receipts)
    receipts = [Receipt(stream, int(seq), *signed) for seq, *signed in parts]
    with scratch_file() as file:
        async for chunk in export:
            file.write(chunk)
        report = await compute(_audit, stream, file, [*keys, seal.key] if seal else keys, receipts)
    return GameAudit(
        **asdict(worded_audit(report, caller.language)), sealing=exports.sealing(service, seal) if seal else None
    )


async def import_game(service: Service, caller: Caller, file: Upload, options: ImportOptions) -> ImportedGame:
    home = Audience(new_id(service, caller), require_organiser(caller).organiser, options.public)
    game_id, seal = await import_file(service, caller, file, _check, "game", home)
    return ImportedGame(game_id, seal.entries, seal.prev, exports.sealing(service, seal))


async def erase(service: Service, caller: Caller, game_id: UUID, new: NewGameErasure) -> GameErasure:
    require_eraser(caller, await read_game(service, caller, game_id), new.person)
    return await erase_texts(
        service, caller, game_id, new.person, await exports.digests_of(service, game_id, new.person)
    )


async def erase_texts(
    service: Service, caller: Caller, game_id: UUID, person: str, digests: Sequence[str]
) -> GameErasure:
    """Erases a person's texts, and the names on their tokens for this game. The caller has the right to ask."""

    def decide(loaded: LoadedGame, stamp: Stamp) -> Written[TextsErased]:
        _require_present(loaded, person, digests)
        return hearings.note_erasure(loaded.game, person, stamp)

    await service.store.log.append(also=[unname_in_game(game_id, person)])
    loaded = await read_game(service, caller, game_id)
    if loaded.imported:
        _require_present(loaded, person, digests)
        await service.store.log.append(also=[erasure_of(game_id, digests)])
        return GameErasure(person, None, None)
    committed = await write_game(service, caller, game_id, decide, erase=digests)
    return GameErasure(person, committed.loaded.game.seq, committed.receipt)


def require_eraser(caller: Caller, loaded: LoadedGame, person: str) -> None:
    """A scorekeeper records for the seats, but their words are not the scorekeeper's to erase."""
    token = caller.signed_in
    seats = seats_held(token, loaded.audience, loaded.players) if token.role in ("seat", "player") else ()
    own = person in seats or (person == str(token.id) and is_insider(token, loaded.audience))
    if not (own or may_own(token, loaded.audience)):
        raise Forbidden(Phrase("access.erasure"))


def _require_present(loaded: LoadedGame, person: str, digests: Sequence[str]) -> None:
    """A mistyped person must not look like a finished erasure."""
    if not digests and person not in loaded.players:
        raise Invalid("person", Phrase("game.unknown_person", seats=list(loaded.players)))


def _audit(stream: UUID, file: BinaryIO, keys: Sequence[PublicKey], receipts: Sequence[Receipt]) -> Audit:
    file.seek(0)
    try:
        with scratch_file() as scratch:
            return audit(next(read_export(heeded(file))), keys, receipts, Spool(scratch))[0]
    except Broken as broken:
        return Audit.unreadable(stream, broken)


def _check(file: Upload) -> None:
    """Raises `Invalid` at any fault, whoever sealed the game."""
    with sections_of(file) as sections, scratch_file() as scratch:
        section = next(sections)
        if opens_a_tournament(section.first):
            raise Broken(None, Phrase("audit.game.is_a_tournament"))
        report, _ = audit(section, None, spool=Spool(scratch))
        if not report.ok:
            raise Broken(report.faults[0].seq, report.faults[0].message)
        if next(sections, None) is not None:
            raise Broken(None, Phrase("audit.game.several"))
