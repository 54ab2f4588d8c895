"""The data folder: what it holds, who is using it, and how commands on the same machine find its service."""

import os
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import click
import msgspec
import psutil
from filelock import FileLock, Timeout
from platformdirs import user_data_path

from letopis.engine.phrases import Phrase
from letopis.store.errors import StoreError
from letopis.store.files import create_once, replacing
from letopis.store.keys import SECRET, Secrets


class Notice(msgspec.Struct, frozen=True):
    """What a running service leaves for the commands on its machine."""

    url: str
    token: str
    folder: str
    pid: int
    started: float
    host: str = "127.0.0.1"
    backup_to: str | None = None
    public_url: str | None = None
    """Where browsers go, if the service has a name."""
    certificate: str | None = None


class FolderInUse(StoreError):
    """Another process has the folder's cluster."""


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @property
    def cluster_dir(self) -> Path:
        return self.path / "postgres"

    @property
    def key_dir(self) -> Path:
        return Path(os.environ.get("LETOPIS_KEY_DIR") or self.path / "keys").expanduser().absolute()

    @property
    def token_file(self) -> Path:
        return self.path / "admin-token"

    @property
    def backup_dir(self) -> Path:
        return self.path / "backups"

    @property
    def secrets(self) -> Secrets:
        return Secrets(self.key_dir, self.token_file)

    def has_served(self) -> bool:
        """Whether there are keys or backups, which only a database can have left."""
        return (self.key_dir / SECRET).exists() or any(self.backup_dir.glob("*.letopis"))

    def create(self) -> None:
        for folder in (self.path, self.key_dir):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    def make_private(self) -> None:
        """A copy by way of a stick comes back readable by all. A key folder elsewhere may be shared on purpose."""
        for path in (self.path / "keys", self.backup_dir, self.path / "serving", self.token_file):
            with suppress(OSError):
                path.chmod(0o700 if path.is_dir() else 0o600)

    def admin_token(self) -> str:
        """The token kept in the folder, which is made on first use."""
        token = create_once(self.token_file, f"{secrets.token_urlsafe(32)}\n".encode()).decode(errors="replace").strip()
        if not token:
            raise StoreError(Phrase("serve.empty_token", path=self.token_file))
        return token

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Sole use of the folder's cluster. The system lets go of the lock however its holder ends."""
        try:
            lock = FileLock(self.path / "lock", mode=0o600).acquire(timeout=0)
        except Timeout:
            user = Phrase("serve.a_command")
            for notice in self.notices()[:1]:
                user = Phrase("serve.the_service", url=notice.url, process=notice.pid)
            raise FolderInUse(Phrase("serve.folder_in_use", folder=self.path, user=user)) from None
        with lock:
            yield

    @contextmanager
    def serving(self, url: str, token: str, host: str, backup_to: Path | None, **reach: str | None) -> Iterator[None]:
        """Posts this process's notice here, and in the default folder, where commands look unless told otherwise."""
        started, second = psutil.Process().create_time(), str(backup_to) if backup_to else None
        notice = Notice(url, token, str(self.path), os.getpid(), started, host, second, **reach)
        with ExitStack() as posted:
            for folder in {self.path, _default_path()}:
                # A service account may have no home to write in.
                with suppress(OSError):
                    path = folder / "serving" / f"{notice.pid}.json"
                    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                    with replacing(path) as file:
                        file.write(msgspec.json.encode(notice))
                    posted.callback(path.unlink, missing_ok=True)
            yield

    def notices(self, *, of_any_folder: bool = False) -> list[Notice]:
        """The notices of this folder's running services, newest first."""
        found = (_live_notice(path) for path in (self.path / "serving").glob("*.json"))
        wanted = [notice for notice in found if notice and (of_any_folder or notice.folder == str(self.path))]
        return sorted(wanted, key=lambda notice: -notice.started)


def local_service() -> Notice | None:
    """The notice of this user's service: the default folder's, or else the one that started last."""
    folder = _folder_at(Path(os.environ.get("LETOPIS_DATA_DIR") or _default_path()))
    notices = folder.notices() or folder.notices(of_any_folder=True)
    return notices[0] if notices else None


def _live_notice(path: Path) -> Notice | None:
    """A killed service leaves its notice behind, and its token must not go to whoever has the port next."""
    with suppress(OSError, msgspec.DecodeError, psutil.Error):
        notice = msgspec.json.decode(path.read_bytes(), type=Notice)
        process = psutil.Process(notice.pid)
        if process.status() != psutil.STATUS_ZOMBIE and abs(process.create_time() - notice.started) < 60:
            return notice
    return None


def _default_path() -> Path:
    return user_data_path("letopis", appauthor=False).resolve()


def _folder_at(path: Path) -> DataFolder:
    return DataFolder(path.expanduser().resolve())


data_dir_option = click.option(
    "--data-dir",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="LETOPIS_DATA_DIR",
    default=_default_path,
    show_default="your user's data folder",
    callback=lambda _context, _option, path: _folder_at(path),
    help="Where the keys, the admin token and the private database are kept.",
)

backup_to_option = click.option(
    "--backup-to",
    "second",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="LETOPIS_BACKUP_TO",
    callback=lambda _context, _option, path: path and path.expanduser().absolute(),
    help="A second folder for the automatic backups, such as a USB stick. They hold the keys.",
)
