"""Lines put by to be read again, so that auditing a long game need not hold it in memory."""

from array import array
from collections.abc import Iterator, Sequence
from typing import IO, overload

from msgspec import Struct

from letopis.engine.events import Event
from letopis.record.bodies import ActionPlayed, read_game_entry


class Spool(Sequence[bytes]):
    """A list of lines that lives in `scratch`, a file that is open for reading and writing. It is written over."""

    def __init__(self, scratch: IO[bytes]) -> None:
        scratch.seek(0)
        self._scratch = scratch
        self._bounds = array("q", [0])

    def append(self, line: bytes) -> None:
        self._scratch.write(line)
        self._bounds.append(self._bounds[-1] + len(line))

    def __len__(self) -> int:
        return len(self._bounds) - 1

    @overload
    def __getitem__(self, index: int) -> bytes: ...

    @overload
    def __getitem__(self, index: slice) -> list[bytes]: ...

    def __getitem__(self, index: int | slice) -> bytes | list[bytes]:
        found = range(len(self))[index]
        if isinstance(found, range):
            return [self[each] for each in found]
        self._scratch.seek(self._bounds[found])
        line = self._scratch.read(self._bounds[found + 1] - self._bounds[found])
        # Seeking flushes the file's buffer, so it is done after the rare read rather than before every write.
        self._scratch.seek(self._bounds[-1])
        return line


class SpooledEvents(Struct, frozen=True, gc=False):
    """The events of the action played in entry `seq`, read again if an undo or a correction needs them."""

    spool: Spool
    seq: int

    def __iter__(self) -> Iterator[Event]:
        body = read_game_entry(self.spool[self.seq - 1], self.seq).body
        assert isinstance(body, ActionPlayed)
        return iter(body.events)
