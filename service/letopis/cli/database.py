"""Which database a command works on: the server that the environment names, or the data folder's private cluster."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple, Self

import click

from letopis.cli.folder import DataFolder, FolderInUse
from letopis.cli.signals import unwind_on_signals
from letopis.store.cluster import OWNER_ROLE, Cluster, has_cluster, run_cluster, running_cluster


class Urls(NamedTuple):
    """One database, as the role that may change its schema and as the role that serves."""

    owner: str
    service: str

    @classmethod
    def of(cls, cluster: Cluster) -> Self:
        return cls(cluster.url(OWNER_ROLE), cluster.url())


@contextmanager
def own_database(folder: DataFolder) -> Iterator[Urls]:
    """The database, of which the caller is the only user if it is private. A missing cluster is created."""
    if url := os.environ.get("LETOPIS_DATABASE_URL"):
        yield Urls(url, url)
        return
    folder.create()
    unwind_on_signals()
    with folder.locked(), run_cluster(folder.cluster_dir) as cluster:
        yield Urls.of(cluster)


@contextmanager
def existing_database(folder: DataFolder) -> Iterator[Urls]:
    """The database, shared with the folder's service if that is running."""
    if not os.environ.get("LETOPIS_DATABASE_URL") and not has_cluster(folder.cluster_dir):
        raise click.ClickException(
            f"There is no Letopis data in {folder.path}. "
            "Name the service's folder with --data-dir, or its server with LETOPIS_DATABASE_URL."
        )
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
