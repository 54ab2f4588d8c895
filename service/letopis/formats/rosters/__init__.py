"""Army lists from BattleScribe, New Recruit or a plain sheet, read into the form that a new game takes.

A base game's reader is a module of this package that has a `BASE_GAME`, and is found by that.
"""

import operator
from collections.abc import Collection
from functools import reduce
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING

from letopis.engine.mission import AnyMission
from letopis.engine.values import Invalid, Language
from letopis.formats.rosters.battlescribe import find_document, read_army
from letopis.formats.rosters.listing import BaseGame, Roster
from letopis.formats.rosters.models import list_models
from letopis.formats.rosters.sheet import list_rows
from letopis.formats.rosters.warnings import Warnings
from letopis.formats.sheets import MissingHeader, find_columns, read_sheet

_MODULES = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
_BASE_GAMES: list[BaseGame] = [module.BASE_GAME for module in _MODULES if hasattr(module, "BASE_GAME")]
_TELLTALES = [column for game in _BASE_GAMES for column in game.columns if column.name in game.telltales]

if TYPE_CHECKING:
    AnyRoster = Roster
else:
    AnyRoster = reduce(operator.or_, (game.roster_type for game in _BASE_GAMES))


def read_roster(data: bytes, roster_type: type[Roster] | None = None, language: Language = "en") -> Roster:
    """The roster in this file, of the type that a mission takes. Without a type, the file tells its base game."""
    document = find_document(data)
    if document is not None:
        army = read_army(document)
        lines = [line for squad in list_models(army, _TELLTALES, Warnings()).squads for line in squad.lines]
        game = _base_game({column for line in lines for column in line.facts.cells}, roster_type)
        return game.build(list_models(army, game.columns, Warnings(language)))
    game = _base_game(find_columns(data, _TELLTALES), roster_type)
    try:
        return game.build(list_rows(read_sheet(data, game.columns), Warnings(language)))
    except MissingHeader as fault:
        raise Invalid(fault.field, f"this is neither a .ros or .rosz roster nor a sheet: {fault.message}") from fault


def roster_type_of(mission: AnyMission) -> type[Roster]:
    """The type of roster to read a file as, for this mission."""
    if (game := base_game_of(mission.roster)) is None:
        raise Invalid("mission", f"{mission.id} takes no roster from a file")
    return game.roster_type


def base_game_of(roster_type: type | None) -> BaseGame | None:
    return next((game for game in _BASE_GAMES if game.roster_type is roster_type), None)


def _base_game(columns: Collection[str], roster_type: type[Roster] | None) -> BaseGame:
    evidence = {game: len(game.telltales.intersection(columns)) for game in _BASE_GAMES}
    likeliest = max(_BASE_GAMES, key=lambda game: (evidence[game], len(game.columns)))
    wanted = base_game_of(roster_type)
    if wanted is None and not evidence[likeliest]:
        raise Invalid("mission", "the file does not show which game it is for; name the mission")
    if wanted is not None and evidence[likeliest] > 1 and not evidence[wanted]:
        raise Invalid("mission", f"this is a roster for {likeliest.title}, but the mission is for {wanted.title}")
    return wanted or likeliest
