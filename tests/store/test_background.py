import asyncio
from contextlib import suppress

from letopis.store.background import in_background


def test_a_job_that_outlives_its_first_cancellation_is_stopped_all_the_same():
    stopped = []

    async def job():
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        try:
            await asyncio.Event().wait()
        finally:
            stopped.append(True)

    async def serve():
        async with in_background(job()):
            await asyncio.sleep(0)
        assert stopped

    asyncio.run(serve())
