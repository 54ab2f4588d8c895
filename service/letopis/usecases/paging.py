"""Lists that come a page at a time."""

from collections.abc import Callable, Sequence
from typing import Annotated, Generic, TypeVar
from uuid import UUID

from msgspec import Meta, Struct

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid, Value

T = TypeVar("T")

Cursor = Annotated[str, Meta(max_length=200, description="The `next` of the page before.")]
BAD_CURSOR = Phrase("request.bad_cursor")


class Paging(Value, frozen=True):
    """Which page of a list."""

    after: Cursor | None = None
    limit: Annotated[int, Meta(ge=1, le=1000)] = 100
    """The most items on a page."""

    def numbers(self, count: int) -> list[int]:
        """The cursor of a list that is ordered by `count` numbers, joined by dots; zeros on the first page."""
        if not self.after:
            return [0] * count
        parts = self.after.split(".")
        if len(parts) != count or not all(part.isascii() and part.isdigit() and len(part) < 19 for part in parts):
            raise Invalid("after", BAD_CURSOR)
        return [int(part) for part in parts]

    def number(self) -> int:
        """The cursor of a list that is ordered by one number; 0 on the first page."""
        return self.numbers(1)[0]

    def before(self) -> int | None:
        """The cursor of a list that counts down; None on the first page."""
        return self.number() if self.after else None

    def uuid(self) -> UUID | None:
        """The cursor of a list that goes on from an item's id; None on the first page."""
        try:
            return UUID(self.after) if self.after else None
        except ValueError:
            raise Invalid("after", BAD_CURSOR) from None


class Page(Struct, Generic[T], frozen=True):
    """Part of a list. Pass `next` as `?after=` for the rest; it is null on the last page."""

    items: list[T]
    """The list, or this page of it."""
    next: str | None
    """Pass it as `after` for the next page. Null on the last."""


def page(items: Sequence[T], paging: Paging, cursor: Callable[[T], object]) -> Page[T]:
    """Cut a page from `items`, which hold more than the limit when the list goes on."""
    shown = list(items[: paging.limit])
    return Page(shown, str(cursor(shown[-1])) if len(items) > paging.limit else None)


def page_of_log(entries: list[T], after: int, last: int) -> Page[T]:
    """The page of the entries that follow entry `after`, in a log that ends at `last`."""
    reached = after + len(entries)
    return Page(entries, str(reached) if entries and reached < last else None)
