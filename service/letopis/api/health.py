"""Whether the service is up, and how it is doing."""

from contextlib import suppress
from typing import Literal

from msgspec import Struct
from prometheus_client import CONTENT_TYPE_LATEST, Gauge, generate_latest

from letopis.api.operation import Call, Download, operation
from letopis.store.database import DatabaseAway

DATABASE_UP = Gauge("letopis_database_up", "Whether the database answers.")
STREAMS = Gauge("letopis_open_streams", "Streams that this process holds open.")
LAG = Gauge("letopis_projector_lag_entries", "Entries that a projector has yet to apply.", ["projector"])
BROKEN = Gauge("letopis_projector_broken_streams", "Streams that a projector has set aside.", ["projector"])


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

    Request times are those of the process that answers. Projector lag is that of the whole database.
    """
    lags = None
    with suppress(DatabaseAway):
        lags = await call.service.store.projections.lag()
    STREAMS.set(call.service.switchboard.listening)
    DATABASE_UP.set(lags is not None)
    for name, lag in (lags or {}).items():
        LAG.labels(name).set(lag.entries)
        BROKEN.labels(name).set(lag.broken_streams)
    return Download(generate_latest(), CONTENT_TYPE_LATEST)
