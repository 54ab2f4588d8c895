"""Single rows that many requests ask for at once, such as their tokens, read in one statement as writes are sent."""

import asyncio
from collections.abc import Sequence
from typing import Any

from letopis.store.database import Database, fetch

Row = Sequence[Any]


class Lookup:
    """`statement` takes an array of keys as `$1`, and gives each row's key first.

    It uses one connection however many ask, and the more of them there are, the less each costs.
    """

    def __init__(self, database: Database, statement: str) -> None:
        self._database = database
        self._statement = statement
        self._waiting: list[tuple[object, asyncio.Future[Row | None]]] = []
        self._reader: asyncio.Task[None] | None = None

    async def row(self, key: object) -> Row | None:
        """The row without its key, from a statement that begins after this call."""
        found: asyncio.Future[Row | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((key, found))
        if self._reader is None or self._reader.done():
            self._reader = asyncio.create_task(self._read())
        return await found

    async def _read(self) -> None:
        while self._waiting:
            asking: list[tuple[object, asyncio.Future[Row | None]]] = []
            try:
                async with self._database.connect() as connection:
                    asking, self._waiting = self._waiting, []
                    fetched = await fetch(connection, self._statement, [key for key, _ in asking])
            except Exception as error:
                # Those behind would each wait out a timeout of their own to learn the same.
                asking, self._waiting = [*asking, *self._waiting], []
                for _, found in asking:
                    if not found.done():
                        found.set_exception(error)
                return
            rows = {row[0]: row[1:] for row in fetched}
            for key, found in asking:
                if not found.done():
                    found.set_result(rows.get(key))
