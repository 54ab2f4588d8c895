import asyncio

import pytest
from sqlalchemy.exc import DataError

from letopis.store.lookups import Lookup

pytestmark = pytest.mark.anyio


async def test_a_crowd_gets_each_its_own_row_from_one_statement_and_a_failure_does_not_last(store):
    shares = "SELECT n, 60 / n, statement_timestamp() FROM unnest($1::int[]) AS n WHERE n < 7"
    lookup = Lookup(store.database, shares)
    with pytest.raises(DataError):
        await lookup.row(0)

    gone = asyncio.create_task(lookup.row(1))
    crowd = asyncio.gather(*map(lookup.row, [2, 3, 2, 7]))
    await asyncio.sleep(0)
    gone.cancel()
    *rows, missing = await crowd
    assert ([share for share, _ in rows], missing) == ([30, 20, 30], None)
    assert len({at for _, at in rows}) == 1
