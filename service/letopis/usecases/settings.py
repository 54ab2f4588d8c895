"""What a service process is told by its environment."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from letopis.engine.values import Invalid


@dataclass(frozen=True)
class Settings:
    """`rate_limit` is None for the default, and 0 for no limit."""

    database_url: str = field(repr=False)
    key_dir: Path
    admin_token: str = field(repr=False)
    rate_limit: int | None = None
    cors_origins: tuple[str, ...] = ()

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
        )
