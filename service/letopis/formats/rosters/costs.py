"""Which of a list builder's costs are points, and what a selection costs."""

from letopis.engine.phrases import Phrase
from letopis.formats.rosters.battlescribe import Army, Selection
from letopis.formats.text import fold
from letopis.formats.warnings import Warnings

_POINTS = ("pts", "points", "point", "pt", "levels", "level", "puntos", "punti", "punkte", "punkty", "pkt", "очки")
_SIDE_COSTS = ("pl", "cp", "powerlevel", "commandpoints")


def currency_of(army: Army, warnings: Warnings) -> str:
    """The name of the cost that means points, among Power Levels, Command Points and the like."""
    costs = [army.costs, *(each.costs for top in army.selections for each in top.walk())]
    spent = list(dict.fromkeys(name for each in costs for name, value in each.items() if value))
    for name in spent:
        if fold(name) in _POINTS:
            return name
    spent = [name for name in spent if fold(name) not in _SIDE_COSTS] or spent
    if len(spent) != 1:
        return ""
    warnings.note(Phrase("rosters.warning.other_currency"), spent[0])
    return spent[0]


def cost_of(selection: Selection, currency: str) -> float:
    return sum(each.costs.get(currency, 0) for each in selection.walk())
