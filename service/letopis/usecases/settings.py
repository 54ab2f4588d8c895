"""What a service process is told by its environment."""

import os
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Self

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid

Network = IPv4Network | IPv6Network


@dataclass(frozen=True)
class BackupSettings:
    """Where automatic backups go, and how often while anything changes. With `minutes` 0 none is made."""

    data_dir: Path
    second_folder: Path | None = None
    minutes: float = 5

    @property
    def folder(self) -> Path:
        return self.data_dir / "backups"

    @property
    def folders(self) -> list[Path]:
        return list(dict.fromkeys([self.folder, self.second_folder or self.folder]))

    @property
    def token_file(self) -> Path:
        return self.data_dir / "admin-token"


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
    backups: BackupSettings | None = None

    @classmethod
    def from_environment(cls) -> Self:
        """Reads the `LETOPIS_` variables. `letopis serve` fills in the database, the folders and the token."""
        rate_limit = os.environ.get("LETOPIS_RATE_LIMIT", "").strip()
        if rate_limit and not rate_limit.isdecimal():
            raise Invalid("LETOPIS_RATE_LIMIT", Phrase("serve.bad_rate", given=rate_limit))
        return cls(
            database_url=os.environ["LETOPIS_DATABASE_URL"],
            key_dir=Path(os.environ["LETOPIS_KEY_DIR"]),
            admin_token=os.environ["LETOPIS_ADMIN_TOKEN"],
            rate_limit=int(rate_limit) if rate_limit else None,
            cors_origins=tuple(os.environ.get("LETOPIS_CORS_ORIGINS", "").replace(",", " ").split()),
            webhook_networks=_webhook_networks(),
            webhook_timeout=_webhook_timeout(cls.webhook_timeout),
            backups=_backups(),
        )


def _backups() -> BackupSettings | None:
    data_dir, second = os.environ.get("LETOPIS_DATA_DIR"), os.environ.get("LETOPIS_BACKUP_TO")
    minutes = os.environ.get("LETOPIS_BACKUP_MINUTES", "").strip() or str(BackupSettings.minutes)
    if not minutes.replace(".", "", 1).isdecimal():
        raise Invalid("LETOPIS_BACKUP_MINUTES", Phrase("serve.bad_minutes", given=minutes))
    return BackupSettings(Path(data_dir), Path(second) if second else None, float(minutes)) if data_dir else None


def _webhook_networks() -> tuple[Network, ...]:
    listed = os.environ.get("LETOPIS_WEBHOOK_NETWORKS", "").replace(",", " ").split()
    try:
        return tuple(ip_network(network, strict=False) for network in listed)
    except ValueError as error:
        raise Invalid("LETOPIS_WEBHOOK_NETWORKS", Phrase("serve.bad_networks", error=error)) from None


def _webhook_timeout(default: int) -> int:
    seconds = os.environ.get("LETOPIS_WEBHOOK_TIMEOUT", "").strip() or str(default)
    if not (seconds.isdecimal() and 1 <= int(seconds) <= 300):
        raise Invalid("LETOPIS_WEBHOOK_TIMEOUT", Phrase("serve.bad_timeout", given=seconds))
    return int(seconds)
