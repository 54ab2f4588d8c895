"""Which database a command works on: the server that the environment names, or the data folder's private cluster."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple, Self

from letopis.cli.folder import DataFolder, FolderInUse
from letopis.cli.signals import unwind_on_signals
from letopis.engine.phrases import Phrase
from letopis.store.cluster import Cluster, ignore_libpq_variables, run_cluster, running_cluster
from letopis.store.cluster_folder import OWNER_ROLE, has_cluster
from letopis.store.errors import StoreError


class Urls(NamedTuple):
    """One database, as the role that may change its schema and as the role that serves."""

    owner: str
    service: str

    @classmethod
    def of(cls, cluster: Cluster) -> Self:
        return cls(cluster.url(OWNER_ROLE), cluster.url())


def is_missing(folder: DataFolder) -> bool:
    """Whether the database is to be a private cluster, and there is none."""
    return not os.environ.get("LETOPIS_DATABASE_URL") and not has_cluster(folder.cluster_dir)


@contextmanager
def own_database(folder: DataFolder) -> Iterator[Urls]:
    """The database, of which the caller is the only user if it is private. A missing cluster is created."""
    if url := os.environ.get("LETOPIS_DATABASE_URL"):
        yield Urls(url, url)
        return
    folder.create()
    if is_missing(folder) and folder.has_served():
        # So that the empty cluster which is about to be made does not pass for the old one.
        folder.secrets.mark_in_use()
    ignore_libpq_variables()
    unwind_on_signals()
    with folder.locked(), run_cluster(folder.cluster_dir) as cluster:
        yield Urls.of(cluster)


@contextmanager
def existing_database(folder: DataFolder) -> Iterator[Urls]:
    """The database, shared with the folder's service if that is running."""
    if is_missing(folder):
        raise StoreError(Phrase("serve.no_data", folder=folder.path))
    with ExitStack() as stack:
        yield _own_or_share(folder, stack)


def _own_or_share(folder: DataFolder, stack: ExitStack) -> Urls:
    give_up = time.monotonic() + 10
    while True:
        try:
            return stack.enter_context(own_database(folder))
        except FolderInUse:
            if cluster := running_cluster(folder.cluster_dir):
                return Urls.of(cluster)
            # Whoever has the folder is starting or stopping.
            if time.monotonic() > give_up:
                raise
            time.sleep(0.1)
