"""Army lists from BattleScribe, New Recruit, a text or a sheet, read into the form that a new game takes.

A base game's reader is a module of this package that has a `BASE_GAME`, and is found by that.
"""

import operator
from collections.abc import Collection, Iterable
from functools import reduce
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid
from letopis.formats.grids import is_workbook
from letopis.formats.headers import Form, Header, find_header
from letopis.formats.rosters.battlescribe import find_document, read_army
from letopis.formats.rosters.listing import BaseGame, Roster
from letopis.formats.rosters.models import list_models
from letopis.formats.rosters.own_terms import terms_of
from letopis.formats.rosters.sheet import list_sheet
from letopis.formats.rosters.text_list import is_text_list, list_text
from letopis.formats.sheets import show_sheet
from letopis.formats.source import Source
from letopis.formats.text import fold
from letopis.formats.warnings import Warnings
from letopis.missions.catalogue import DeclaredRoster, Playable

_MODULES = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
_BASE_GAMES: list[BaseGame] = [module.BASE_GAME for module in _MODULES if hasattr(module, "BASE_GAME")]
_TELLTALES = [column for game in _BASE_GAMES for column in game.columns if column.name in game.telltales]

if TYPE_CHECKING:
    AnyRoster = Roster
else:
    AnyRoster = reduce(operator.or_, (game.roster_type for game in _BASE_GAMES)) | DeclaredRoster


def roster_in(source: Source, wanted: BaseGame | None = None) -> Roster:
    """The roster in this file, as the base game that is `wanted` reads it. Without one, the file tells its own."""
    # A mission from a file has terms of its own, so no column can show a list to be another game's.
    games = _BASE_GAMES if wanted is None or wanted in _BASE_GAMES else [wanted]
    if (document := find_document(source)) is not None:
        army = read_army(document)
        lines = [line for squad in list_models(army, _TELLTALES, Warnings()).squads for line in squad.lines]
        game = _base_game(games, {column for line in lines for column in line.facts.cells}, wanted)
        return game.build(list_models(army, game.columns, source.warnings))
    headers = {game: find_header(source, Form(game.columns, [("name", "unit")])) for game in games}
    if _is_in_text(source, headers.values()):
        return _base_game(games, (), wanted).build(list_text(source))
    named = (fold(each.rpartition("=")[2]) for each in source.how.columns or ())
    game = _base_game(games, {*(name for header in headers.values() for name, _ in header.places), *named}, wanted)
    header = headers[game]
    if not header.places and not source.how.columns:
        show_sheet(source, header)
        raise Invalid("file", Phrase("rosters.unknown_format"))
    return game.build(list_sheet(source, header))


def _is_in_text(source: Source, headers: Iterable[Header]) -> bool:
    """A heading such as CHARACTER is no header: that has a second title, or the sender's word for it."""
    if source.how.header_row or source.how.columns or is_workbook(source.data):
        return False
    is_sheet = any(
        header.places and len(header.titles) > 1 and not is_text_list(" ".join(header.titles)) for header in headers
    )
    return not is_sheet and is_text_list(source.text)


def reader_for(named: Playable) -> BaseGame:
    """The base game to read a file as, for this mission. One from a file is a base game of its own."""
    game = terms_of(named.file.definition) if named.file else base_game_of(named.mission.roster)
    if game is None:
        raise Invalid("mission", Phrase("rosters.takes_none", mission=named.mission.id))
    return game


def base_game_of(roster_type: type | None) -> BaseGame | None:
    return next((game for game in _BASE_GAMES if game.roster_type is roster_type), None)


def _base_game(games: Iterable[BaseGame], columns: Collection[str], wanted: BaseGame | None) -> BaseGame:
    evidence = {game: len(game.telltales.intersection(columns)) for game in games}
    likeliest = max(evidence, key=lambda game: (evidence[game], len(game.columns)))
    if wanted is None and not evidence[likeliest]:
        raise Invalid("mission", Phrase("rosters.which_game"))
    if wanted is not None and evidence[likeliest] > 1 and not evidence[wanted]:
        raise Invalid("mission", Phrase("rosters.other_game", found=likeliest.title, wanted=wanted.title))
    return wanted or likeliest
