"""The key folder: the signing keys and the server's secret. They live outside the database, and hosts share them."""

import hmac
import secrets
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from letopis.record.signatures import KeyList, PublicKey, Signer
from letopis.store.files import create_once

_SECRET_BYTES = 32
_MADE = "signing-%Y%m%dT%H%M%S.%fZ.key"
_FIRST = datetime(2000, 1, 1, tzinfo=UTC)
"""The first key has a fixed name, so that processes which start together agree on one."""


class DamagedKey(Exception):
    """A file of the key folder that does not hold a key."""


class KeyRing:
    """The keys in `folder`, which are made on first use. A rotation by another process is seen at once."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._create("secret.key")
        if not any(folder.glob("signing-*.key")):
            self._create(_FIRST.strftime(_MADE))
        self._secret = _read(folder / "secret.key")
        self._load()

    def derive(self, purpose: str, *parts: object) -> bytes:
        """32 bytes that only this server can work out, the same for the same arguments. Rotation leaves them alone."""
        return hmac.digest(self._secret, "\0".join(map(str, (purpose, *parts))).encode(), "sha256")

    def signer(self, at: datetime | None = None) -> Signer:
        """The key in use, or the one that was in use `at` some time: a retry must get its first receipt again."""
        if self.folder.stat().st_mtime_ns != self._loaded:
            self._load()
        for made, signer in self._signers:
            if at is None or made <= at:
                return signer
        return self._signers[-1][1]

    def public_keys(self) -> list[PublicKey]:
        """Every key that has signed here, the one in use first."""
        self._load()
        return [signer.key for _, signer in self._signers]

    def trusted_keys(self) -> list[PublicKey]:
        """This server's keys, and those of each server whose `GET /v1/keys` is saved here as `trusted-NAME.json`."""
        return [*self.public_keys(), *(key for path in self.folder.glob("trusted-*.json") for key in _listed(path))]

    def rotate(self) -> PublicKey:
        """Signs with a new key from now on. The old ones stay listed, so that their receipts still verify."""
        self._create(datetime.now(UTC).strftime(_MADE))
        return self.public_keys()[0]

    def _load(self) -> None:
        self._loaded = self.folder.stat().st_mtime_ns
        paths = sorted(self.folder.glob("signing-*.key"), reverse=True)
        self._signers = [(_made(path), Signer(_read(path))) for path in paths]

    def _create(self, name: str) -> None:
        create_once(self.folder / name, secrets.token_hex(_SECRET_BYTES).encode() + b"\n")


def _made(path: Path) -> datetime:
    try:
        return datetime.strptime(path.name, _MADE).replace(tzinfo=UTC)
    except ValueError:
        raise DamagedKey(f"{path} is not named like a signing key. Move it out of the key folder.") from None


def _listed(path: Path) -> list[PublicKey]:
    try:
        return msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=KeyList).items
    except ValueError as error:
        raise DamagedKey(f"{path} is not the body of GET /v1/keys: {error}") from None


def _read(path: Path) -> bytes:
    try:
        secret = bytes.fromhex(path.read_text())
    except ValueError:
        secret = b""
    if len(secret) != _SECRET_BYTES:
        raise DamagedKey(f"{path} does not hold a key. Put it back from a backup.")
    return secret
