"""Names and free text. They stay outside the chain, which holds salted hashes of them, so that they can be erased."""

import hmac
import re
from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import Annotated

from msgspec import Meta

from letopis.engine.values import Id, Text, Value

Digest = Annotated[
    str, Meta(pattern=r"^text:[0-9a-f]{64}$(?!\n)", description="Stands in the log for a text that can be erased.")
]

Texts = Mapping[str, str]
"""The texts of a stream by digest. An erased text is absent."""

ORGANISER = "organiser"
"""Whose texts titles are, and the notes of any official but an appointed judge."""

_DIGEST = re.compile(rb'"(text:[0-9a-f]{64})"')


class Erasable(Value, frozen=True):
    """A name or a statement, with the salt that ties it to its digest. `person` is whose it is: a seat or a player."""

    digest: Digest
    salt: Annotated[str, Meta(pattern=r"^[0-9a-f]{32}$(?!\n)")]
    text: Text
    person: Id


def pack(texts: Iterable[Erasable]) -> dict[str, str]:
    """The texts as the store keeps them: one opaque string for each digest."""
    return {text.digest: f"{text.salt} {text.person} {text.text}" for text in texts}


def unpack(stored: Mapping[str, str]) -> list[Erasable]:
    parts = ((digest, *packed.split(" ", 2)) for digest, packed in stored.items())
    return [Erasable(digest, salt, text, person) for digest, salt, person, text in parts]


def readable(stored: Mapping[str, str]) -> Texts:
    return {digest: packed.split(" ", 2)[2] for digest, packed in stored.items()}


def digest_of(salt: str, person: str, text: str) -> str:
    return "text:" + sha256(f"{salt}\n{person}\n{text}".encode()).hexdigest()


def digests_in(line: bytes) -> list[str]:
    """The digests that an entry holds, wherever they stand in it."""
    return [digest.decode() for digest in _DIGEST.findall(line)]


class Redactor:
    """Swaps the texts of one request for digests, and keeps them in `texts` to be stored beside the entries.

    Every salt is different and goes when its text is erased, so an erased name cannot be found by guessing.
    """

    def __init__(self, entropy: bytes, seq: int = 0) -> None:
        self._entropy = entropy
        self._seq = seq
        self.texts: list[Erasable] = []

    def redact(self, text: str, person: str) -> str:
        """The digest to log in place of `text`. It fits any `Name` or `Text` field."""
        salt = hmac.digest(self._entropy, b"%d.%d" % (self._seq, len(self.texts)), "sha256")[:16].hex()
        digest = digest_of(salt, person, text)
        self.texts.append(Erasable(digest, salt, text, person))
        return digest

    def redact_if_any(self, text: str | None, person: str) -> str | None:
        """The same for an optional field, which is trimmed. A blank one is None."""
        return self.redact(text.strip(), person) if text and text.strip() else None
