"""What the sheet of a mission from a file tells besides its clauses: how to lay the table, and what is on offer."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from letopis.engine.values import Language, Point
from letopis.missions.declared.format.basics import DeclaredText
from letopis.missions.declared.format.definition import Definition
from letopis.missions.declared.format.places import DeclaredMarker


class SheetPlace(Struct, frozen=True):
    """A marker or an area."""

    title: str
    """What players call it."""
    points: tuple[Point, ...]
    """A marker's centre, or an area's corners. Empty for a marker that the players place."""


class SheetList(Struct, frozen=True):
    """The options of a choice, or the cards of a deck."""

    title: str
    """What players call it."""
    items: list[str]
    """What they call each option or card."""


class MissionSheet(Struct, frozen=True):
    """The facts at the head of a mission's sheet."""

    table: tuple[float, float]
    """Its width and depth in inches."""
    rounds: int | None
    """The last round. Null if only a rule ends the game."""
    play: Literal["turns", "activations"]
    """Whether a round gives each player a turn, or is shared in alternating activations."""
    turn_order: str
    """Who goes first, in the words of the file's `turn_order`."""
    phases: list[str]
    """What each phase is called, in order."""
    roles: list[str]
    """What each role is called, in the order of the seats."""
    tags: list[str]
    """What a roster may say that a unit is."""
    numbers: list[str]
    """The numbers that a roster gives for each unit."""
    places: list[SheetPlace]
    """The markers and areas."""
    lists: list[SheetList]
    """The choices, and then the decks."""


def sheet_of(definition: Definition, numbers: Mapping[str, int], language: Language) -> MissionSheet:
    """`numbers` are the values of the adjustable ones."""

    def called(name: str, label: DeclaredText | None) -> str:
        return (label and label.worded(language)) or name.replace("_", " ")

    def each_called(labels: Mapping[str, DeclaredText | None]) -> list[str]:
        return [called(name, label) for name, label in labels.items()]

    places = [
        SheetPlace(called(name, spot.label), (spot.at,) if spot.at else ())
        if isinstance(spot, DeclaredMarker)
        else SheetPlace(called(name, spot.label), spot.polygon)
        for name, spot in definition.spots.items()
    ]
    lists = [
        SheetList(called(name, each.label), each_called(each.options)) for name, each in definition.choices.items()
    ]
    lists += [SheetList(called(name, each.label), each_called(each.cards)) for name, each in definition.decks.items()]
    return MissionSheet(
        table=definition.table,
        rounds=numbers.get(definition.rounds) if isinstance(definition.rounds, str) else definition.rounds,
        play=definition.play,
        turn_order=definition.turn_order,
        phases=each_called(definition.phases),
        roles=each_called(definition.roles),
        tags=each_called(definition.roster.tags),
        numbers=each_called({name: stat.label for name, stat in definition.roster.numbers.items()}),
        places=places,
        lists=lists,
    )
