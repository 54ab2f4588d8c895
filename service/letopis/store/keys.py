"""The key folder: the signing keys and the server's secret. They live outside the database, and hosts share them."""

import hmac
import os
import secrets
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from letopis.record.signatures import PublicKey, Signer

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
        if not (folder / "secret.key").exists():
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

    def rotate(self) -> PublicKey:
        """Signs with a new key from now on. The old ones stay listed, so that their receipts still verify."""
        self._create(datetime.now(UTC).strftime(_MADE))
        return self.public_keys()[0]

    def _load(self) -> None:
        self._loaded = self.folder.stat().st_mtime_ns
        paths = sorted(self.folder.glob("signing-*.key"), reverse=True)
        self._signers = [(_made(path), Signer(_read(path))) for path in paths]

    def _create(self, name: str) -> None:
        """Writes a new secret whole or not at all, and leaves alone one that another process wrote first."""
        with tempfile.TemporaryDirectory(dir=self.folder, prefix=".new-") as scratch:
            draft = Path(scratch, name)
            draft.touch(mode=0o600)
            with draft.open("w") as file:
                file.write(secrets.token_hex(_SECRET_BYTES) + "\n")
                file.flush()
                os.fsync(file.fileno())
            try:
                (self.folder / name).hardlink_to(draft)
            except FileExistsError:
                return
        if os.name == "posix":
            folder = os.open(self.folder, os.O_RDONLY)
            os.fsync(folder)
            os.close(folder)


def _made(path: Path) -> datetime:
    try:
        return datetime.strptime(path.name, _MADE).replace(tzinfo=UTC)
    except ValueError:
        raise DamagedKey(f"{path} is not named like a signing key. Move it out of the key folder.") from None


def _read(path: Path) -> bytes:
    try:
        secret = bytes.fromhex(path.read_text())
    except ValueError:
        secret = b""
    if len(secret) != _SECRET_BYTES:
        raise DamagedKey(f"{path} does not hold a key. Put it back from a backup.")
    return secret
