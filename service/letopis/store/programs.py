"""The machine's own PostgreSQL programs, and the account that runs them."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from letopis.engine.phrases import Phrase
from letopis.store.errors import StoreError

OLDEST_VERSION = 14

_INSTALLATIONS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
    "Program Files/PostgreSQL/*/bin",
)


@dataclass(frozen=True)
class Account:
    """An unprivileged user of the machine."""

    uid: int
    gid: int


@dataclass(frozen=True)
class Programs:
    """One installation of PostgreSQL. It runs as `account`, or as the present user if that is None."""

    folder: Path
    version: int
    account: Account | None

    def spawn(self, program: str, *arguments: str, **options: Any) -> subprocess.Popen[bytes]:
        return _spawn([str(self.folder / program), *arguments], self.account, **options)

    def run(self, program: str, cluster: Path, *arguments: str) -> None:
        """Runs a program on a cluster's folder, to its end."""
        with self.way_into(cluster) as (path, options):
            process = self.spawn(
                program, "-D", path, *arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, **options
            )
        complaint = process.communicate()[1].decode(errors="replace").strip()
        if process.returncode:
            raise StoreError(Phrase("cluster.program_failed", program=program, folder=cluster.parent, said=complaint))

    @contextmanager
    def way_into(self, folder: Path) -> Iterator[tuple[str, dict[str, Any]]]:
        """A path by which the programs can reach the folder, and the options to spawn them with.

        Root's folders are usually closed to the account. Rather than open them, or keep the data somewhere else, the
        account is handed this one folder as an open descriptor.
        """
        if self.account is None or not Path("/proc/self/fd").is_dir():
            yield str(folder.absolute()), {}
            return
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            yield f"/proc/self/fd/{descriptor}", {"pass_fds": [descriptor]}
        finally:
            os.close(descriptor)

    def hand_over(self, *paths: Path) -> None:
        """Gives these paths, and nothing above or below them, to the account."""
        if self.account:
            for path in paths:
                os.chown(path, self.account.uid, self.account.gid, follow_symlinks=False)


def installations(oldest: int = OLDEST_VERSION) -> Iterator[Programs]:
    """Each usable installation: those on PATH and in the active environment first, then the rest, newest first."""
    account = _unprivileged_account()
    seen = set()
    for folder in _likely_folders():
        initdb = shutil.which("initdb", path=folder)
        if initdb is None or (real := Path(initdb).resolve().parent) in seen:
            continue
        seen.add(real)
        version = _version(real, account)
        if version >= oldest:
            yield Programs(real, version, account)


def has_account(uid: int) -> bool:
    """Whether a file's owner is a user of this machine, and not of one from which the file was copied."""
    import pwd

    return any(user.pw_uid == uid for user in pwd.getpwall())


def _likely_folders() -> list[Path]:
    prefixes = [Path(prefix) for prefix in (os.environ.get("CONDA_PREFIX"), sys.prefix) if prefix]
    root = Path(Path(sys.executable).anchor)
    installed = [folder for pattern in _INSTALLATIONS for folder in root.glob(pattern)]
    return [
        *(Path(folder) for folder in os.get_exec_path()),
        *(prefix / part for prefix in prefixes for part in ("bin", "Library/bin")),
        *sorted(installed, key=lambda folder: [int(n) for n in re.findall(r"\d+", str(folder))], reverse=True),
    ]


def _version(folder: Path, account: Account | None) -> int:
    """The major version of the server in this folder, or 0 if the account cannot run it."""
    try:
        said, _ = _spawn([str(folder / "postgres"), "--version"], account, stdout=subprocess.PIPE).communicate()
    except OSError:
        return 0
    match = re.search(rb"\(PostgreSQL\) (\d+)", said)
    return int(match[1]) if match else 0


def _unprivileged_account() -> Account | None:
    """PostgreSQL refuses to run as root, so root runs it as somebody else."""
    if sys.platform == "win32" or os.geteuid() != 0:
        return None
    import pwd

    users = {user.pw_name: user for user in pwd.getpwall()}
    user = users.get("postgres") or users.get("nobody")
    if user is None:
        raise StoreError(Phrase("cluster.no_account"))
    return Account(user.pw_uid, user.pw_gid)


def _spawn(command: Sequence[str], account: Account | None, **options: Any) -> subprocess.Popen[bytes]:
    if account:
        options |= {"user": account.uid, "group": account.gid, "extra_groups": []}
    if sys.platform == "win32":
        options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("PG", "LETOPIS_"))}
    # A session of its own keeps Ctrl-C from stopping the database before the service has finished with it.
    return subprocess.Popen(
        command,
        env=environment | {"LC_ALL": "C"},
        cwd=Path(sys.executable).anchor,
        stdin=subprocess.DEVNULL,
        start_new_session=True,
        **options,
    )
