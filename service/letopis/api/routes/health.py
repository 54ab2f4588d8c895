"""Whether the service is up, and how it is doing."""

import os
from contextlib import suppress
from functools import partial
from typing import Literal

from msgspec import Struct
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, Gauge, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from letopis.api.http.operation import Call, Download, operation
from letopis.store.database import DatabaseAway

# Each is set as it is read, so of several workers the one that answers has the value.
_gauge = partial(Gauge, multiprocess_mode="mostrecent")

DATABASE_UP = _gauge("letopis_database_up", "Whether the database answers.")
STREAMS = _gauge("letopis_open_streams", "Streams that this process holds open.")
LAG = _gauge("letopis_projector_lag_entries", "Entries that a projector has yet to apply.", ["projector"])
PARKED = _gauge("letopis_projector_parked_streams", "Streams that a projector failed on, and skips.", ["projector"])


class Health(Struct, frozen=True):
    """A sign of life."""

    status: Literal["ok"]


@operation("GET", "/healthz", anonymous=True)
async def get_health(call: Call) -> Health:
    """Check that the process is alive."""
    return Health("ok")


@operation("GET", "/readyz", anonymous=True)
async def get_readiness(call: Call) -> Health:
    """Check that the service can reach its database."""
    await call.service.store.database.ping()
    return Health("ok")


@operation("GET", "/metrics", anonymous=True, produces=["text/plain"])
async def get_metrics(call: Call) -> Download:
    """Read Prometheus metrics.

    Request times are those of all this host's workers. Projector lag is that of the whole database.
    """
    lags = None
    with suppress(DatabaseAway):
        lags = await call.service.store.projections.lag()
    STREAMS.set(call.service.broadcaster.listening)
    DATABASE_UP.set(lags is not None)
    for name, lag in (lags or {}).items():
        LAG.labels(name).set(lag.entries)
        PARKED.labels(name).set(lag.parked_streams)
    return Download(generate_latest(_registry()), CONTENT_TYPE_LATEST)


def _registry() -> CollectorRegistry:
    """This process's metrics, or those that several workers keep in a folder which they share."""
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return REGISTRY
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return registry
