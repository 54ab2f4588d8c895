"""`letopis serve`."""

import asyncio
import logging
import os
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
import psutil
import uvicorn
from uvicorn.supervisors import Multiprocess

from letopis.cli.database import own_database
from letopis.cli.folder import DataFolder, data_dir_option
from letopis.cli.logs import start_logging
from letopis.cli.signals import keeping_hangup, stop_on_hangup
from letopis.store.backup import holds_data
from letopis.store.keys import KeyRing
from letopis.store.schema import migrate, unsafe_settings
from letopis.usecases.settings import Settings

logger = logging.getLogger(__name__)

_GRACE = 5
"""Seconds that requests in flight get to finish at shutdown."""

_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_SHARED_MEMORY = Path("/dev/shm")


@click.command(context_settings={"show_default": True})
@click.option("--host", default="127.0.0.1", help="The address to listen on. 0.0.0.0 lets other devices in.")
@click.option("--port", default=8000, type=click.IntRange(0, 65535), help="The port to listen on. 0 takes a free one.")
@data_dir_option
@click.option("--workers", default=1, type=click.IntRange(1, 16), help="How many processes serve requests.")
@click.option("--demo", is_flag=True, help="Load the example games and tournament, unless they are there.")
def serve(host: str, port: int, folder: DataFolder, workers: int, demo: bool) -> None:
    """Run the service.

    It uses the PostgreSQL server at LETOPIS_DATABASE_URL, or else runs a private one in the data folder.
    """
    start_logging()
    signal.signal(signal.SIGTERM, lambda _number, _frame: sys.exit())
    stop_on_hangup()
    given_token = os.environ.get("LETOPIS_ADMIN_TOKEN", "").strip()
    with suppress(KeyboardInterrupt), own_database(folder) as urls, _bind(host, port) as listener:
        asyncio.run(_prepare(urls.owner, folder.key_dir))
        if not given_token:
            folder.create()
        token = given_token or folder.admin_token()
        os.environ.update(
            LETOPIS_DATABASE_URL=urls.service,
            LETOPIS_KEY_DIR=str(KeyRing(folder.key_dir).folder),
            LETOPIS_ADMIN_TOKEN=token,
        )
        settings = Settings.from_environment()
        if demo:
            from letopis.usecases.demo.loading import load_demo

            asyncio.run(load_demo(settings))
        server = _server(listener, workers)

        # From here on connections wait in line, so the links work as soon as they are printed.
        listener.listen(socket.SOMAXCONN)
        port = listener.getsockname()[1]
        url = _url(_EVERY_ADDRESS.get(host, host), port)
        with folder.serving(url, token):
            places = {"Open": url, "API reference": f"{url}/docs"}
            # A token that the operator supplied is a secret of theirs, and output that is no terminal is a log.
            if not given_token or sys.stdout.isatty():
                places["Sign in as the owner"] = f"{url}/#token={quote(token, safe='')}"
            if host in _EVERY_ADDRESS and (addresses := _network_addresses()):
                places["From other devices"] = "  ".join(_url(address, port) for address in addresses)
            _announce(places | {"Data folder": str(folder.path)})
            server()


async def _prepare(owner_url: str, key_dir: Path) -> None:
    """Comes before any key is made, so that a start which fails here leaves the folder fit for a restore."""
    if await migrate(owner_url):
        logger.info("Migrated the schema")
    for name in await unsafe_settings(owner_url):
        logger.warning("PostgreSQL has %s off, so a power cut can lose actions that were acknowledged.", name)
    if not any(key_dir.glob("*.key")) and await holds_data(owner_url):
        logger.warning(
            "The database holds games, but %s held no keys, so new ones are made. Earlier receipts, the service's "
            "dice and retries need the old keys: put them there, or name their folder with LETOPIS_KEY_DIR.",
            key_dir,
        )


def _bind(host: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        # On Windows this option would mean sharing a port that is in use.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
        listener.bind((host, port))
    except OSError as error:
        listener.close()
        raise click.ClickException(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Choose another --port or --host."
        ) from error
    return listener


def _server(listener: socket.socket, workers: int) -> Callable[[], None]:
    """Gets ready to serve, and gives the function that does so until it is told to stop."""
    config = uvicorn.Config(
        "letopis.cli.worker:application",
        factory=True,
        workers=workers,
        lifespan="on",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=_GRACE,
        # Pairing a large round can keep a healthy worker from answering for some seconds.
        timeout_worker_healthcheck=60,
    )
    if workers > 1:
        # Uvicorn would answer a hangup by restarting the workers, and serve on with no terminal to stop it from.
        with keeping_hangup():
            return partial(_run_workers, Multiprocess(config, sockets=[listener]))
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
    width = max(map(len, places))
    lines = [f"  {label:<{width}}  {click.style(place, bold=True)}" for label, place in places.items()]
    click.echo("\n".join(["Letopis is serving. Ctrl-C stops it.", "", *lines, ""]))


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _network_addresses() -> list[str]:
    addresses = (each for interface in psutil.net_if_addrs().values() for each in interface)
    return [each.address for each in addresses if each.family == socket.AF_INET and not each.address.startswith("127.")]
