"""A listing read in the terms of a mission from a file: its author's own tags and numbers."""

import re
from collections.abc import Sequence
from functools import partial

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid
from letopis.formats.headers import Column
from letopis.formats.rosters.listing import BASE, COUNT, NAME, RULES, UNIT, BaseGame, Line, Listing, Squad
from letopis.formats.text import fold
from letopis.missions.catalogue import DeclaredRoster, DeclaredUnit
from letopis.missions.declared.format.basics import MAX_MODELS, DeclaredText
from letopis.missions.declared.format.definition import DeclaredStat, Definition

_POINTS = Column("points", ("pts", "cost", "level", "очки", "стоимость", "цена"))
_TAGS = Column(RULES.name, (*RULES.aliases, "tags", "tag", "метки", "теги"))
_RESERVE = Column("reserve", ("reserves", "резерв"))
_USUAL = (NAME, UNIT, COUNT, BASE, _POINTS, _TAGS, _RESERVE)
_GREATEST = 100_000
_LARGEST_UNIT = 100


def terms_of(definition: Definition) -> BaseGame:
    """Each tag and number may have a column, headed by its name or its label. A number such as `cost` is the points."""
    forces = definition.roster
    labels = {name: stat.label for name, stat in forces.numbers.items() if not _is_cost(name, stat)}
    own = [Column(name, _spellings(label)) for name, label in (forces.tags | forces.statuses | labels).items()]
    return BaseGame(definition.id, DeclaredRoster, (*_USUAL, *own), frozenset(), partial(_build, definition))


def _spellings(label: DeclaredText | None) -> tuple[str, ...]:
    return tuple(filter(None, (label.en, label.ru))) if label else ()


def _is_cost(name: str, stat: DeclaredStat) -> bool:
    return not stat.each_model and fold(name) in (_POINTS.name, *_POINTS.aliases)


def _build(definition: Definition, listing: Listing) -> DeclaredRoster:
    points = listing.checked_points()
    units = tuple(_unit(definition, squad) for squad in listing.squads if any(line.count for line in squad.lines))
    if not units:
        raise Invalid("file", Phrase("rosters.no_models"))
    if sum(unit.models for unit in units) > MAX_MODELS:
        raise Invalid("file", Phrase("rosters.limit.models", limit=MAX_MODELS))
    return DeclaredRoster(points=points, units=units, warnings=listing.warnings.sentences())


def _unit(definition: Definition, squad: Squad) -> DeclaredUnit:
    forces, lines = definition.roster, sorted(squad.lines, key=lambda line: -line.count)
    if (models := sum(line.count for line in lines)) > _LARGEST_UNIT:
        raise Invalid("file", Phrase("missions.roster.large_unit", name=squad.name, limit=_LARGEST_UNIT))
    tags = {
        name: {fold(each) for each in (name, *_spellings(label))}
        for name, label in (forces.tags | forces.statuses).items()
    }
    known = "|".join(re.escape(word) for words in tags.values() for word in words)
    for line in lines:
        line.warn_of_unused_rules(known)
    return DeclaredUnit(
        name=squad.name,
        models=models,
        base=lines[0].decimal("base", 1, 1000) or DeclaredUnit().base,
        tags=tuple(tag for tag, words in tags.items() if any(_has(line, tag, words) for line in lines)),
        numbers={name: _number(name, stat, squad, lines) for name, stat in forces.numbers.items()},
        reserve=any(line.facts.flag("reserve") for line in lines),
    )


def _has(line: Line, tag: str, words: set[str]) -> bool:
    is_ticked = bool(line.facts.number) and all(tag != each.name for each in _USUAL) and line.facts.flag(tag)
    return is_ticked or not line.keywords.isdisjoint(words)


def _number(name: str, stat: DeclaredStat, squad: Squad, lines: Sequence[Line]) -> int:
    """A whole unit's number is the sum of its lines'. A model's is that of the commonest model."""
    warnings = lines[0].warnings
    title = stat.label.worded(warnings.language) if stat.label else name
    if _is_cost(name, stat):
        costs = [squad.points] if squad.points is not None else [line.points for line in lines]
        given = [round(cost) for cost in costs if cost is not None]
    else:
        given = [value for line in lines if (value := line.integer(name, 0, _GREATEST)) is not None]
    if not given:
        warn = warnings.add if stat.default is None else warnings.note
        warn(Phrase("rosters.warning.default", column=title, value=stat.default or 0), squad.name)
        return stat.default or 0
    if stat.each_model and len(set(given)) > 1:
        warnings.add(Phrase("missions.roster.mixed", column=title), squad.name)
    if not 0 <= (number := given[0] if stat.each_model else sum(given)) <= _GREATEST:
        raise Invalid("file", Phrase("files.out_of_range", cell=f"{squad.name}: {name}", least=0, most=_GREATEST))
    return number
