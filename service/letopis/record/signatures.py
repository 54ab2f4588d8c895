"""Ed25519 keys, and the receipt with which a server commits to an entry and to everything before it."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Annotated, Literal
from uuid import UUID

from msgspec import Meta, Struct
from nacl import bindings
from nacl.exceptions import BadSignatureError

from letopis.engine.values import Value
from letopis.record.entries import Hash, Head, Seq

KeyId = Annotated[
    str, Meta(pattern=r"^[0-9a-f]{16}$(?!\n)", description="The first 8 bytes of the public key's SHA-256, in hex.")
]
Signature = Annotated[str, Meta(pattern=r"^[0-9a-f]{128}$(?!\n)", description="An Ed25519 signature, in hex.")]


class PublicKey(Value, frozen=True):
    """A key that checks a server's receipts and seals."""

    id: KeyId
    algorithm: Literal["ed25519"]
    public_key: Annotated[str, Meta(pattern=r"^[0-9a-f]{64}$(?!\n)")]
    """The key's 32 bytes, in hex."""

    def signed(self, message: bytes, signature: str) -> bool:
        """Whether this key made `signature`. A key under an id that is not its own signs nothing."""
        key = bytes.fromhex(self.public_key)
        try:
            bindings.crypto_sign_open(bytes.fromhex(signature) + message, key)
        except BadSignatureError:
            return False
        return self.id == _id_of(key)


class KeyList(Struct, frozen=True):
    """A saved answer of `GET /v1/keys`."""

    items: Annotated[list[PublicKey], Meta(min_length=1)]


class Receipt(Value, frozen=True):
    """The server's signed word that entry `seq` of a stream has this hash. Keep it: it exposes a rewritten history."""

    stream: UUID
    """The id of the game or the tournament."""
    seq: Seq
    hash: Hash
    key: KeyId
    signature: Signature

    def is_signed_by(self, keys: Iterable[PublicKey]) -> bool:
        message = _receipt_message(Head(self.stream, self.seq, self.hash))
        return any(key.id == self.key and key.signed(message, self.signature) for key in keys)


class Signer:
    """A private key, made from 32 secret bytes."""

    def __init__(self, secret: bytes) -> None:
        public, self._private = bindings.crypto_sign_seed_keypair(secret)
        self.key = PublicKey(_id_of(public), "ed25519", public.hex())

    def sign(self, message: bytes) -> str:
        return bindings.crypto_sign(message, self._private)[: bindings.crypto_sign_BYTES].hex()

    def receipt(self, head: Head) -> Receipt:
        """Give it out only once the entry is committed: a receipt for a lost entry would accuse an honest server."""
        return Receipt(head.stream, head.seq, head.hash, self.key.id, self.sign(_receipt_message(head)))


def _id_of(public_key: bytes) -> str:
    return sha256(public_key).hexdigest()[:16]


def _receipt_message(head: Head) -> bytes:
    return f"letopis receipt 1\n{head.stream}\n{head.seq}\n{head.hash}".encode()
