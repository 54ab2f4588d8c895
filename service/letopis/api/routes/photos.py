"""Photos of the table, as evidence in a dispute or as a memory of a turn. Whoever may read the game sees them."""

from typing import Any
from uuid import UUID

from letopis.api.http.operation import Call, Download, creation, operation
from letopis.record.entries import Seq
from letopis.usecases.disputes import photos
from letopis.usecases.disputes.photos import AddedPhoto, Photographer, TurnPhotographer
from letopis.usecases.disputes.views import PhotoView
from letopis.usecases.errors import Conflict, LimitReached
from letopis.usecases.games.log import ReadOnlyGame
from letopis.usecases.paging import Page, Paging

OF_GAME = "/v1/games/{game_id}/photos"
OF_DISPUTE = "/v1/games/{game_id}/disputes/{dispute_id}/photos"
JPEG = "image/jpeg"
UPLOADS: dict[str, Any] = {
    "heavy": "long",
    "accepts": [JPEG, "image/png", "image/webp", "image/avif", "image/gif"],
    "problems": [Conflict, ReadOnlyGame, LimitReached],
}


@creation(OF_DISPUTE, **UPLOADS)
async def add_dispute_photo(call: Call, game_id: UUID, dispute_id: Seq, body: bytes, query: Photographer) -> AddedPhoto:
    """Add a seat's or a judge's photo to a dispute that is neither closed nor withdrawn.

    The body is the picture. It is stored anew as a JPEG: upright, at most 1,600 pixels a side, and without metadata.
    """
    added = await photos.add_photo(call.service, call.caller, game_id, body, query.seat, None, dispute_id)
    call.headers["location"] = f"{OF_DISPUTE.format(game_id=game_id, dispute_id=dispute_id)}/{added.id}"
    return added


@operation("GET", OF_DISPUTE + "/{photo_id}", anonymous=True, heavy="brief", produces=[JPEG])
async def get_dispute_photo(call: Call, game_id: UUID, dispute_id: Seq, photo_id: Seq) -> Download:
    """Get a photo of a dispute."""
    return Download(await photos.read_photo(call.service, call.caller, game_id, photo_id, dispute_id), JPEG)


@operation("DELETE", OF_DISPUTE + "/{photo_id}", status=204)
async def erase_dispute_photo(call: Call, game_id: UUID, dispute_id: Seq, photo_id: Seq) -> None:
    """Erase a photo of a dispute, as any photo is erased."""
    await photos.erase_photo(call.service, call.caller, game_id, photo_id, dispute_id)


@creation(OF_GAME, **UPLOADS)
async def add_photo(call: Call, game_id: UUID, body: bytes, query: TurnPhotographer) -> AddedPhoto:
    """Add a seat's or a judge's photo to a turn, during the game or after it.

    The body is the picture, which is stored as a dispute's is.
    """
    added = await photos.add_photo(call.service, call.caller, game_id, body, query.seat, query.turn, None)
    call.headers["location"] = added.picture
    return added


@operation("GET", OF_GAME, anonymous=True)
async def list_photos(call: Call, game_id: UUID, query: Paging) -> Page[PhotoView]:
    """List a game's photos, oldest first, with those of its disputes and those that were erased."""
    return await photos.list_photos(call.service, call.caller, game_id, query)


@operation("GET", OF_GAME + "/{photo_id}", anonymous=True, heavy="brief", produces=[JPEG])
async def get_photo(call: Call, game_id: UUID, photo_id: Seq) -> Download:
    """Get any photo of a game."""
    return Download(await photos.read_photo(call.service, call.caller, game_id, photo_id, None), JPEG)


@operation("DELETE", OF_GAME + "/{photo_id}", status=204)
async def erase_photo(call: Call, game_id: UUID, photo_id: Seq) -> None:
    """Erase a photo for good. The log keeps that there was one, and its chain still verifies.

    Whoever added it, the game's organiser and the admin may do so.
    """
    await photos.erase_photo(call.service, call.caller, game_id, photo_id, None)
