"""Photos of the table, added to a dispute or to a turn."""

from typing import TYPE_CHECKING, Annotated
from uuid import UUID

from msgspec import Meta
from msgspec.structs import asdict

from letopis.engine.phrases import Phrase
from letopis.engine.values import Id, Value
from letopis.record import hearings
from letopis.record.bodies import PhotoAdded, PhotoErased
from letopis.record.entries import Stamp
from letopis.record.photos import Photo
from letopis.record.play import Written
from letopis.record.signatures import Receipt
from letopis.store import photos as stored
from letopis.store.database import Sql
from letopis.store.texts import erasure_of
from letopis.usecases.access import Caller
from letopis.usecases.allowance import compute
from letopis.usecases.disputes.claims import require_speaker
from letopis.usecases.disputes.views import PhotoView, dispute_in, photo_views
from letopis.usecases.errors import LimitReached, NotFound
from letopis.usecases.games.audits import require_eraser
from letopis.usecases.games.cache import LoadedGame
from letopis.usecases.games.log import Committed, read_game, recall_entry, write_game
from letopis.usecases.idempotency import once
from letopis.usecases.paging import Page, Paging, page
from letopis.usecases.service import Service

if TYPE_CHECKING:
    from letopis.formats.photos import CleanPhoto

MOST_IN_A_GAME = 40
"""At their largest, that many come to 27 MB in an export, all of it in the seal's one line."""
MOST_OF_A_PERSON = 12


class Photographer(Value, frozen=True):
    """Who adds a photo."""

    seat: Id | None = None
    """A judge leaves it out."""


class TurnPhotographer(Photographer, frozen=True):
    """Who adds a photo, and to which turn."""

    turn: Annotated[int, Meta(ge=0, le=100_000)] | None = None
    """By default, the present one. 0 is the set-up."""


class AddedPhoto(PhotoView, frozen=True):
    """A new photo, with the receipt for its entry."""

    receipt: Receipt | None


async def add_photo(
    service: Service,
    caller: Caller,
    game_id: UUID,
    file: bytes,
    seat: str | None,
    turn: int | None,
    dispute: int | None,
) -> AddedPhoto:
    """The entry is tried first, so that a request which would be refused costs no decoding."""

    def decide(loaded: LoadedGame, stamp: Stamp, jpeg: bytes, width: int, height: int) -> Written[PhotoAdded]:
        require_speaker(caller, loaded, seat)
        if dispute is not None:
            dispute_in(loaded, dispute)
        _require_room(loaded, seat or stamp.submitter.id)
        return hearings.add_photo(loaded.game, seat, jpeg, (width, height), turn, dispute, stamp)

    async def write() -> Committed[PhotoAdded]:
        await write_game(service, caller, game_id, lambda game, stamp: decide(game, stamp, b"", 1, 1), dry_run=True)
        photo = await compute(_cleaned, file)

        def keep(body: PhotoAdded) -> list[Sql]:
            return [stored.add_photo(game_id, body.photo, photo.jpeg)]

        return await write_game(service, caller, game_id, lambda game, stamp: decide(game, stamp, *photo), also=keep)

    committed = await once(service, caller, write, lambda _, seq: recall_entry(service, caller, game_id, seq))
    game = committed.loaded.game
    [view] = await photo_views(service, committed.loaded, [game.photos[game.seq]])
    return AddedPhoto(**asdict(view), receipt=committed.receipt)


async def list_photos(service: Service, caller: Caller, game_id: UUID, paging: Paging) -> Page[PhotoView]:
    loaded, after = await read_game(service, caller, game_id), paging.number()
    shown = page([each for each in loaded.game.photos.values() if each.id > after], paging, lambda each: each.id)
    return Page(await photo_views(service, loaded, shown.items), shown.next)


async def read_photo(service: Service, caller: Caller, game_id: UUID, photo_id: int, dispute: int | None) -> bytes:
    photo = _photo_in(await read_game(service, caller, game_id), photo_id, dispute)
    jpeg = await service.store.run(stored.read_photo, game_id, photo.added.photo)
    if jpeg is None:
        raise NotFound(Phrase("photo.erased", id=photo_id))
    return jpeg


async def erase_photo(service: Service, caller: Caller, game_id: UUID, photo_id: int, dispute: int | None) -> None:
    """Erasing it again does nothing."""

    def decide(loaded: LoadedGame, stamp: Stamp) -> Written[PhotoErased]:
        return hearings.erase_photo(loaded.game, photo_id, stamp)

    loaded = await read_game(service, caller, game_id)
    photo = _photo_in(loaded, photo_id, dispute)
    require_eraser(caller, loaded, photo.person)
    digest = photo.added.photo
    if loaded.imported:
        await service.store.log.append(also=[erasure_of(game_id, [digest])])
    elif digest in await service.store.run(stored.photos_kept, game_id):
        await write_game(service, caller, game_id, decide, erase=[digest])


def _cleaned(file: bytes) -> "CleanPhoto":
    from letopis.formats.photos import clean_photo

    return clean_photo(file)


def _photo_in(loaded: LoadedGame, photo_id: int, dispute: int | None) -> Photo:
    photo = loaded.game.photos.get(photo_id)
    if photo is None or dispute not in (None, photo.added.dispute):
        raise NotFound(Phrase("photo.unknown", id=photo_id))
    return photo


def _require_room(loaded: LoadedGame, person: str) -> None:
    owners = [photo.person for photo in loaded.game.photos.values() if not photo.erased]
    if owners.count(person) >= MOST_OF_A_PERSON:
        raise LimitReached(Phrase("photo.too_many_own", limit=MOST_OF_A_PERSON))
    if len(owners) >= MOST_IN_A_GAME:
        raise LimitReached(Phrase("photo.too_many", limit=MOST_IN_A_GAME))
