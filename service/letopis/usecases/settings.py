"""What a service process is told by its environment."""

import os
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Self

from letopis.engine.values import Invalid

Network = IPv4Network | IPv6Network


@dataclass(frozen=True)
class Settings:
    """`rate_limit` is None for the default, and 0 for no limit."""

    database_url: str = field(repr=False)
    key_dir: Path
    admin_token: str = field(repr=False)
    rate_limit: int | None = None
    cors_origins: tuple[str, ...] = ()
    webhook_networks: tuple[Network, ...] = ()
    webhook_timeout: int = 10

    @classmethod
    def from_environment(cls) -> Self:
        """Reads the `LETOPIS_` variables. `letopis serve` fills in the first three for its workers."""
        rate_limit = os.environ.get("LETOPIS_RATE_LIMIT", "").strip()
        if rate_limit and not rate_limit.isdecimal():
            raise Invalid("LETOPIS_RATE_LIMIT", f"expected a whole number, or 0 for no limit, but got {rate_limit!r}")
        return cls(
            database_url=os.environ["LETOPIS_DATABASE_URL"],
            key_dir=Path(os.environ["LETOPIS_KEY_DIR"]),
            admin_token=os.environ["LETOPIS_ADMIN_TOKEN"],
            rate_limit=int(rate_limit) if rate_limit else None,
            cors_origins=tuple(os.environ.get("LETOPIS_CORS_ORIGINS", "").replace(",", " ").split()),
            webhook_networks=_webhook_networks(),
            webhook_timeout=_webhook_timeout(cls.webhook_timeout),
        )


def _webhook_networks() -> tuple[Network, ...]:
    listed = os.environ.get("LETOPIS_WEBHOOK_NETWORKS", "").replace(",", " ").split()
    try:
        return tuple(ip_network(network, strict=False) for network in listed)
    except ValueError as error:
        raise Invalid("LETOPIS_WEBHOOK_NETWORKS", f"expected networks such as 192.168.1.0/24, but {error}") from None


def _webhook_timeout(default: int) -> int:
    seconds = os.environ.get("LETOPIS_WEBHOOK_TIMEOUT", "").strip() or str(default)
    if not (seconds.isdecimal() and 1 <= int(seconds) <= 300):
        raise Invalid("LETOPIS_WEBHOOK_TIMEOUT", f"expected a number of seconds from 1 to 300, but got {seconds!r}")
    return int(seconds)
