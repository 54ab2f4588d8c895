"""`letopis serve`."""

import logging
import os
import re
import signal
import socket
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import quote

import click
import uvicorn
from uvicorn.supervisors import Multiprocess

from letopis.cli import loading
from letopis.cli.database import is_missing, own_database
from letopis.cli.doctor import clock_behind
from letopis.cli.folder import DataFolder, backup_to_option, data_dir_option
from letopis.cli.language import lang_option, say
from letopis.cli.logs import start_logging
from letopis.cli.network import EVERY_ADDRESS, network_addresses, url_of
from letopis.cli.signals import keeping_hangup, stop_on_hangup
from letopis.cli.tls import checked_certificate
from letopis.engine.phrases import Phrase
from letopis.store import chains, loops
from letopis.store.database import open_database
from letopis.store.errors import StoreError
from letopis.store.keys import KeyRing
from letopis.store.schema import migrate, unsafe_settings
from letopis.usecases.credentials.losses import admit, lost_database
from letopis.usecases.settings import Settings

logger = logging.getLogger(__name__)

_GRACE = 5
"""Seconds that requests in flight get to finish at shutdown."""

_SHARED_MEMORY = Path("/dev/shm")
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command(context_settings={"show_default": True})
@click.option("--host", default="127.0.0.1", help="The address to listen on. 0.0.0.0 lets other devices in.")
@click.option("--port", default=8000, type=click.IntRange(0, 65535), help="The port to listen on. 0 takes a free one.")
@data_dir_option
@click.option("--workers", default=1, type=click.IntRange(1, 16), help="How many processes serve requests.")
@click.option("--demo", is_flag=True, help="Load the example games and tournament, unless they are there.")
@backup_to_option
@click.option("--accept-loss", is_flag=True, help="Start although the keys or the database are lost for good.")
@click.option("--tls-cert", type=_FILE, envvar="LETOPIS_TLS_CERT", help="Serve HTTPS with this certificate, in PEM.")
@click.option("--tls-key", type=_FILE, envvar="LETOPIS_TLS_KEY", help="Its private key, unless that file holds it.")
@click.option("--name", envvar="LETOPIS_NAME", help="The host name to print in links, such as the certificate's.")
@lang_option
def serve(
    host: str,
    port: int,
    folder: DataFolder,
    workers: int,
    demo: bool,
    second: Path | None,
    accept_loss: bool,
    tls_cert: Path | None,
    tls_key: Path | None,
    name: str | None,
) -> None:
    """Run the service.

    It uses the PostgreSQL server at LETOPIS_DATABASE_URL, or else runs a private one in the data folder.
    """
    start_logging()
    signal.signal(signal.SIGTERM, lambda _number, _frame: sys.exit())
    stop_on_hangup()
    if tls_key and not tls_cert:
        raise click.ClickException(say(Phrase("serve.key_alone")))
    if name and not re.fullmatch(r"[\w.-]+", name):
        raise click.ClickException(say(Phrase("serve.bad_name", name=name)))
    certificate, scheme = (checked_certificate(tls_cert, tls_key), "https") if tls_cert else (None, "http")
    given_token = os.environ.get("LETOPIS_ADMIN_TOKEN", "").strip()
    backup_dirs = [folder.backup_dir, *filter(None, [second])]
    if is_missing(folder) and folder.has_served() and not accept_loss:
        raise StoreError(lost_database(folder.secrets, backup_dirs))
    folder.make_private()
    with suppress(KeyboardInterrupt), own_database(folder) as urls, _bind(host, port) as listener:
        loops.run(_prepare(urls.owner, folder, backup_dirs, accept_loss))
        if not given_token:
            folder.create()
        token = given_token or folder.admin_token()
        os.environ.update(
            LETOPIS_DATABASE_URL=urls.service,
            LETOPIS_KEY_DIR=str(KeyRing(folder.key_dir).folder),
            LETOPIS_ADMIN_TOKEN=token,
            LETOPIS_DATA_DIR=str(folder.path),
            LETOPIS_BACKUP_TO=str(second or ""),
        )
        settings = Settings.from_environment()
        if demo:
            from letopis.usecases.demo.loading import load_demo

            loops.run(load_demo(settings))
        server = _server(listener, workers, tls_cert, tls_key)

        # From here on connections wait in line, so the links work as soon as they are printed.
        listener.listen(socket.SOMAXCONN)
        port = listener.getsockname()[1]
        own_url = url_of(EVERY_ADDRESS.get(host, host), port, scheme)
        public_url = url_of(name, port, scheme) if name else None
        with folder.serving(own_url, token, host, second, public_url=public_url, certificate=certificate):
            url = public_url or own_url
            places = {"open": url, "reference": f"{url}/docs"}
            # A token that the operator supplied is a secret of theirs, and output that is no terminal is a log.
            if not given_token or sys.stdout.isatty():
                places["sign_in"] = f"{url}/#token={quote(token, safe='')}"
            if host in EVERY_ADDRESS and not name and (addresses := network_addresses()):
                places["devices"] = "  ".join(url_of(address, port, scheme) for address in addresses)
            places["data"] = str(folder.path)
            if second:
                places["copies"] = str(second)
                _warn(Phrase("backup.keys_inside") if second.is_dir() else Phrase("backup.second_away", folder=second))
            _announce(places)
            server()


async def _prepare(owner_url: str, folder: DataFolder, backup_dirs: list[Path], accept_loss: bool) -> None:
    """Keys are made last, so that a start which fails before then leaves the folder fit for a restore."""
    if await migrate(owner_url):
        logger.info("Migrated the schema")
    async with open_database(owner_url) as database, database.connect() as connection:
        if names := await unsafe_settings(connection):
            _warn(Phrase("database.unsafe", names=names))
        if behind := clock_behind(await chains.last_written(connection)):
            _warn(behind)
    if await admit(owner_url, folder.secrets, backup_dirs, accept_loss=accept_loss):
        _warn(Phrase("keys.loss_accepted"))


def _warn(phrase: Phrase) -> None:
    logger.warning("%s", say(phrase))


def _bind(host: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        # On Windows this option would mean sharing a port that is in use.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
        listener.bind((host, port))
    except OSError as error:
        listener.close()
        raise click.ClickException(
            say(Phrase("serve.cannot_listen", host=host, port=port, reason=error.strerror))
        ) from error
    return listener


def _server(listener: socket.socket, workers: int, tls_cert: Path | None, tls_key: Path | None) -> Callable[[], None]:
    """Gets ready to serve, and gives the function that does so until it is told to stop."""
    config = uvicorn.Config(
        "letopis.cli.worker:application",
        factory=True,
        workers=workers,
        loop="letopis.store.loops:new_loop" if sys.platform == "win32" else "auto",
        http="letopis.cli.protocol:OneWrite",
        lifespan="on",
        ws="none",
        ssl_certfile=tls_cert,
        ssl_keyfile=tls_key,
        log_config=None,
        access_log=False,
        server_header=False,
        # Phones ask every five or ten seconds, and would otherwise connect anew each time.
        timeout_keep_alive=30,
        timeout_graceful_shutdown=_GRACE,
        # Pairing a large round can keep a healthy worker from answering for some seconds.
        timeout_worker_healthcheck=60,
    )
    if workers > 1:
        # Uvicorn would answer a hangup by restarting the workers, and serve on with no terminal to stop it from.
        with keeping_hangup():
            return partial(_run_workers, Multiprocess(config, sockets=[listener]))
    with loading():
        config.load()
    return lambda: uvicorn.Server(config).run(sockets=[listener])


def _run_workers(supervisor: Multiprocess) -> None:
    """Has the workers count requests together, or each scrape would see another's counters and take it for a reset."""
    # In memory where that can be had: a process that writes to a mapped file on a full disk is killed.
    place = _SHARED_MEMORY if os.access(_SHARED_MEMORY, os.W_OK) else None
    with tempfile.TemporaryDirectory(prefix="letopis-metrics-", dir=place) as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        supervisor.run()


def _announce(places: dict[str, str]) -> None:
    labelled = {say(Phrase(f"serve.place.{name}")): place for name, place in places.items()}
    width = max(map(len, labelled))
    lines = [f"  {label:<{width}}  {click.style(place, bold=True)}" for label, place in labelled.items()]
    click.echo("\n".join([say(Phrase("serve.serving")), "", *lines, ""]))
