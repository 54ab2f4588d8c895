"""What is declared once about a game whose rules Letopis does not know."""

from typing import Annotated

from msgspec import Meta

from letopis.engine.state import Entrant, Setup

SEATS = ("red", "blue", "green", "violet")


class AnyGameSetup(Setup, frozen=True, kw_only=True, tag="any"):
    """A game of anything, for two to four seats. Its `title` says what is played."""

    seats: Annotated[tuple[Entrant, ...], Meta(min_length=2, max_length=len(SEATS))] = (Entrant("red"), Entrant("blue"))
    """Red and blue, unless others are given."""


def prepare(setup: AnyGameSetup) -> AnyGameSetup:
    return setup
