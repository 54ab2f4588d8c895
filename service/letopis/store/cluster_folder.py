"""The private cluster's folder: making it, and making it fit to start after a copy."""

import os
import shutil
import stat
import sys
import tempfile
from pathlib import Path

from letopis.engine.phrases import Phrase
from letopis.store.errors import StoreError
from letopis.store.programs import Programs, has_account

OWNER_ROLE = "letopis_owner"

# PostgreSQL needs these, and an archiver may drop them for being empty.
_OFTEN_EMPTY = """
    pg_commit_ts pg_dynshmem pg_logical/mappings pg_logical/snapshots pg_notify pg_replslot pg_serial pg_snapshots
    pg_stat pg_stat_tmp pg_subtrans pg_tblspc pg_twophase pg_wal/archive_status
"""


def has_cluster(folder: Path) -> bool:
    return (folder / "PG_VERSION").exists()


def initialise(folder: Path, programs: Programs) -> None:
    """Makes the cluster beside its place and moves it there, so that an interrupted start leaves no half of one."""
    if folder.exists() and any(folder.iterdir()):
        raise StoreError(Phrase("cluster.not_one", folder=folder))
    folder.parent.mkdir(parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(prefix=f".{folder.name}-", dir=folder.parent))
    try:
        programs.hand_over(draft)
        settings = ("--encoding=UTF8", "--locale=C", "--auth=trust", "--data-checksums", f"--username={OWNER_ROLE}")
        programs.run("initdb", draft, *settings)
        # Windows does not rename a folder over an empty one.
        if (place := folder.resolve()).exists():
            place.rmdir()
        draft.replace(place)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def remove_drafts(folder: Path) -> None:
    """What a first start left when it was killed. Its `initdb` may be at work there still, hence the tries."""
    for draft in folder.parent.glob(f".{folder.name}-{'?' * 8}"):
        for _ in range(10):
            shutil.rmtree(draft, ignore_errors=True)


def mend_copy(folder: Path, programs: Programs) -> None:
    """Gives a cluster back the empty folders, the owner and the modes that a stick or an archiver took from it."""
    owner = folder.stat().st_uid
    if programs.account and owner not in (0, programs.account.uid) and has_account(owner):
        raise StoreError(Phrase("cluster.other_user", folder=folder, user=owner))
    if sys.platform != "win32":
        _make_private(folder.resolve())
        if stat.S_IMODE(folder.stat().st_mode) & 0o077:
            raise StoreError(Phrase("cluster.no_modes", folder=folder))
    for name in _OFTEN_EMPTY.split():
        (folder / name).mkdir(mode=0o700, parents=True, exist_ok=True)
    if account := programs.account:
        programs.hand_over(
            *(path for path in [*folder.rglob("*"), folder.resolve()] if path.lstat().st_uid != account.uid)
        )


def _make_private(folder: Path) -> None:
    """The folder itself goes last, so its mode says whether the work was finished."""
    if stat.S_IMODE(folder.stat().st_mode) == 0o700:
        return
    for parent, _, files in os.walk(folder, topdown=False):
        for path in (Path(parent, name) for name in files):
            if not path.is_symlink():
                path.chmod(0o600)
        Path(parent).chmod(0o700)
