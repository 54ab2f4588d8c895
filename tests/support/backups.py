"""Looking at a service's backups."""

from contextlib import closing, contextmanager
from zipfile import ZipFile

from letopis.store.backup_folder import backups_in
from tests.support.server import Server

HOURLY = {"LETOPIS_BACKUP_MINUTES": "60"}


def saved_in(folder):
    """Oldest first."""
    return sorted(backups_in(folder), key=lambda saved: saved.path.name)


def contents(path):
    with ZipFile(path) as archive:
        return b"".join(map(archive.read, archive.namelist())).decode()


@contextmanager
def serving(home, *arguments, **options):
    with closing(Server(home, *arguments, **options)) as server:
        yield server.start()


def refusal(server, *arguments):
    """What a service that will not start says."""
    failed = server.run("serve", "--port", 0, *arguments)
    assert failed.returncode == 1 and "Traceback" not in failed.stderr, failed.stderr
    return failed.stderr
