"""The key folder: the signing keys and the server's secret. They live outside the database, and hosts share them."""

import hmac
import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path

import msgspec

from letopis.engine.phrases import Phrase
from letopis.record.signatures import KeyList, PublicKey, Signer
from letopis.store.errors import StoreError
from letopis.store.files import create_once, replacing

SECRET = "secret.key"

Keys = Mapping[str, bytes]
"""The files of a key folder, by name."""

_SECRET_BYTES = 32
_IN_USE = ".in-use"
_MADE = "signing-%Y%m%dT%H%M%S.%fZ.key"
_FIRST = datetime(2000, 1, 1, tzinfo=UTC)
"""The first key has a fixed name, so that processes which start together agree on one."""
_GLANCE = 0.02
"""Seconds for which a look at the folder serves. Looking for every receipt would cost half as much as signing it."""


class DamagedKey(StoreError):
    """A file of the key folder that does not hold a key."""


@dataclass(frozen=True)
class Secrets:
    """Where a service keeps what is not in the database. `held` are the keys that a running service has read."""

    key_dir: Path
    token_file: Path
    held: Keys = field(default_factory=dict, repr=False)

    def key_files(self) -> list[Path]:
        return sorted(path for path in self.key_dir.glob("[!.]*") if path.is_file())

    def keys(self) -> Keys:
        return {**{path.name: path.read_bytes() for path in self.key_files()}, **self.held}

    @property
    def in_use(self) -> bool:
        """Whether these keys have served a database, so that an empty one is a loss and not a beginning."""
        return (self.key_dir / _IN_USE).exists() and (self.key_dir / SECRET).exists()

    def mark_in_use(self) -> None:
        # The folder may be mounted read-only.
        with suppress(OSError):
            (self.key_dir / _IN_USE).touch(0o600)

    def renew(self) -> None:
        """Makes the keys that are missing, and new ones for those that are damaged."""
        for name, content in self.keys().items():
            if name.endswith(".key") and key_in(content) is None:
                set_aside(self.key_dir / name)
        _make_missing(self.key_dir)


class KeyRing:
    """The keys in `folder`, which are made on first use. Every process sees a rotation by the time that it ends.

    `files` holds each key that it has read, so a file that is deleted under a running service still reaches a backup.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files: dict[str, bytes] = {}
        if not (folder / _IN_USE).exists():
            _make_missing(folder)
        self._secret = self._read(folder / SECRET)
        self._signers: dict[datetime, Signer] = {}
        self._loaded = 0
        self._looked = 0.0
        self._refresh()

    def derive(self, purpose: str, *parts: object) -> bytes:
        """32 bytes that only this server can work out, the same for the same arguments. Rotation leaves them alone."""
        return derive(self._secret, purpose, *parts)

    def signer(self) -> Signer:
        """The key in use."""
        if time.monotonic() >= self._looked + _GLANCE:
            self._refresh()
        return self._signers[self.rotated_at]

    def former_signer(self, id: str | None, at: datetime) -> Signer:
        """The key with this id, or else the one that was in use `at` some time."""
        self._refresh()
        named = (signer for signer in self._signers.values() if signer.key.id == id)
        then = max((made for made in self._signers if made <= at), default=min(self._signers))
        return next(named, self._signers[then])

    @property
    def rotated_at(self) -> datetime:
        return max(self._signers)

    def public_keys(self) -> list[PublicKey]:
        """Every key that has signed here, the one in use first."""
        self._refresh(always=True)
        return [self._signers[made].key for made in sorted(self._signers, reverse=True)]

    def trusted_keys(self) -> list[PublicKey]:
        """This server's keys, and those of each server whose `GET /v1/keys` is saved here as `trusted-NAME.json`."""
        return [*self.public_keys(), *(key for path in self.folder.glob("trusted-*.json") for key in _listed(path))]

    def rotate(self) -> PublicKey:
        """Signs with a new key from now on. The old ones stay listed, so that their receipts still verify."""
        self._refresh(always=True)
        # The latest name signs, so it must be the latest even if the clock has been put back.
        made = max(datetime.now(UTC), self.rotated_at + timedelta(microseconds=1))
        _create(self.folder / made.strftime(_MADE))
        time.sleep(_GLANCE)
        return self.public_keys()[0]

    def _refresh(self, always: bool = False) -> None:
        self._looked = time.monotonic()
        with suppress(FileNotFoundError):
            changed = self.folder.stat().st_mtime_ns
            if always or changed != self._loaded:
                new = [path for path in self.folder.glob("signing-*.key") if path.name not in self.files]
                self._signers |= {_made(path): Signer(self._read(path)) for path in new}
                self._loaded = changed

    def _read(self, path: Path) -> bytes:
        content = path.read_bytes()
        if (key := key_in(content)) is None:
            raise DamagedKey(Phrase("keys.damaged", path=path))
        self.files[path.name] = content
        return key


def derive(secret: bytes, purpose: str, *parts: object) -> bytes:
    return hmac.digest(secret, "\0".join(map(str, (purpose, *parts))).encode(), "sha256")


def key_in(content: bytes) -> bytes | None:
    """The key that a file holds, unless the file is damaged."""
    with suppress(ValueError):
        if len(key := bytes.fromhex(content.decode())) == _SECRET_BYTES:
            return key
    return None


def put_in_place(path: Path, content: bytes) -> None:
    """Writes a key or a token, and sets aside another that is there."""
    if path.exists():
        if path.read_bytes() == content:
            return
        set_aside(path)
    with replacing(path) as file:
        file.write(content)


def set_aside(path: Path) -> None:
    """Keys are never destroyed: receipts that they signed may still be out there."""
    path.rename(path.with_name(f".replaced-{datetime.now(UTC):%Y%m%dT%H%M%S.%f}-{path.name}"))


def _make_missing(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    _create(folder / SECRET)
    if not any(folder.glob("signing-*.key")):
        _create(folder / _FIRST.strftime(_MADE))


def _create(path: Path) -> None:
    create_once(path, secrets.token_hex(_SECRET_BYTES).encode() + b"\n")


def _made(path: Path) -> datetime:
    try:
        return datetime.strptime(path.name, _MADE).replace(tzinfo=UTC)
    except ValueError:
        raise DamagedKey(Phrase("keys.misnamed", path=path)) from None


def _listed(path: Path) -> list[PublicKey]:
    try:
        return msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=KeyList).items
    except ValueError as error:
        raise DamagedKey(Phrase("keys.not_a_list", path=path, error=error)) from None
