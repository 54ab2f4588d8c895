import asyncio
from itertools import count

import pytest

from letopis.usecases.shared_work import Shared, SharedAfresh

pytestmark = pytest.mark.anyio


class Runs:
    """Work that gives its own number, once it is let go."""

    def __init__(self):
        self.began, self.go, self._numbers = asyncio.Event(), asyncio.Event(), count(1)

    async def __call__(self):
        number = next(self._numbers)
        self.began.set()
        await self.go.wait()
        return number


@pytest.mark.parametrize(("sharing", "run"), [(Shared, 1), (SharedAfresh, 2)])
async def test_those_who_ask_during_a_run_share_one_though_the_first_to_ask_has_left(sharing, run):
    shared, work = sharing(), Runs()
    first = asyncio.create_task(shared.get("key", work))
    await work.began.wait()
    first.cancel()
    crowd = asyncio.gather(*(shared.get("key", work) for _ in range(40)))
    await asyncio.sleep(0)
    work.go.set()
    assert await crowd == [run] * 40
    assert await shared.get("key", work) == run + 1


async def test_a_result_is_kept_and_a_failure_is_not():
    shared, outcomes = Shared(kept=1), iter([0, 4, 5])

    async def work():
        return 20 / next(outcomes)

    with pytest.raises(ZeroDivisionError):
        await shared.get("key", work)
    assert [await shared.get("key", work) for _ in range(2)] == [5, 5]
