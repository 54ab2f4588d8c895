"""A game's photos. Each is tied to the chain by an erasable text, `photo:` and the SHA-256 of its JPEG."""

import re
from collections.abc import Mapping
from datetime import datetime
from hashlib import sha256
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.engine.values import Value
from letopis.record.bodies import GameEntry, PhotoAdded, PhotoErased, TextsErased
from letopis.record.disputes import Dispute, OutOfOrder
from letopis.record.docket import dispute_among
from letopis.record.texts import Digest

MOST_JPEG_BYTES = 500_000


class Photo(Value, frozen=True):
    """A photo as the log has it. `id` is the `seq` of its entry, and `person` is its seat or its judge's token."""

    id: int
    time: datetime
    seat: str | None
    person: str
    added: PhotoAdded
    erased: bool = False


class SealedPhoto(Value, frozen=True):
    """A photo in an export, with the digest that its entry holds."""

    digest: Digest
    jpeg: Annotated[bytes, Meta(max_length=MOST_JPEG_BYTES)]


def text_of(jpeg: bytes) -> str:
    return f"photo:{sha256(jpeg).hexdigest()}"


def names_a_photo(text: str) -> bool:
    return re.fullmatch("photo:[0-9a-f]{64}", text) is not None


def photos_after(photos: Mapping[int, Photo], disputes: Mapping[int, Dispute], entry: GameEntry) -> Mapping[int, Photo]:
    """The photos after an entry of any kind. Raises `OutOfOrder`."""
    match body := entry.body:
        case PhotoAdded():
            if body.dispute is not None:
                dispute_among(disputes, body.dispute).require_open_to_photos()
            person = entry.actor or entry.submitter.id
            return {**photos, entry.seq: Photo(entry.seq, entry.time, entry.actor, person, body)}
        case PhotoErased():
            if body.photo not in photos:
                raise OutOfOrder(Phrase("photo.unknown", id=body.photo))
            return {**photos, body.photo: replace(photos[body.photo], erased=True)}
        case TextsErased():
            return {id: replace(it, erased=True) if it.person == body.person else it for id, it in photos.items()}
        case _:
            return photos
