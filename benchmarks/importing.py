"""The service's memory while it imports its own export of the longest game, and of one a tenth as long."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait

from benchmarks.figures import Figure, at_most
from benchmarks.games import long_game
from benchmarks.rig import Rig, megabytes_of
from benchmarks.stock import played, stored
from letopis.usecases.games.play import ENTRY_LIMIT
from tests.support.api import answer


def memory(rig: Rig) -> Iterator[Figure]:
    entries = min(rig.entries, ENTRY_LIMIT)
    records = [played(long_game(length - 1)) for length in (entries // 10, entries)]
    with rig.service(stored(rig, [[record] for record in records])) as source:
        exports = [source.admin.get(f"/v1/games/{record.id}/export").content for record in records]
    small, large = (_peak(rig, export) for export in exports)
    work = f"Peak memory while importing {entries:,} entries, {len(exports[1]) / 1e6:.0f} MB"
    yield at_most(1.5, work, large, small, "MB", f"with {entries // 10:,}")


def _peak(rig: Rig, export: bytes) -> float:
    peak = 0.0
    with rig.service() as service, ThreadPoolExecutor() as threads:
        importing = threads.submit(service.admin.post, "/v1/games/import", content=export, timeout=600)
        while wait([importing], timeout=0.02).not_done:
            peak = max(peak, megabytes_of(service.process))
        answer(importing.result(), 201)
    return peak
