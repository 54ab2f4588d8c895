"""The missions as a player reads them: clauses, readings and house-rule options."""

from collections.abc import Collection
from functools import cache
from typing import Annotated

from msgspec import Meta, Struct, structs

from letopis.engine.actions import type_of
from letopis.engine.mission import AnyMission
from letopis.engine.options import Options
from letopis.engine.values import Language
from letopis.engine.words import ClauseText, Words, texts
from letopis.missions.catalogue import MISSIONS
from letopis.usecases.errors import NotFound
from letopis.usecases.wording import words_of

OptionValue = str | bool | int | float


class MissionReading(Struct, frozen=True):
    """How an unclear passage of the rules is read."""

    id: str
    title: str
    text: str


class MissionClause(Struct, frozen=True):
    """A rule that a ruling can cite, with the readings that bear on it."""

    id: str
    section: str
    title: str
    text: str
    readings: list[MissionReading]


class OptionChoice(Struct, frozen=True):
    """One value of a house-rule option."""

    value: OptionValue
    text: str


class MissionOption(Struct, frozen=True):
    """A house rule, set in a new game's `options`."""

    id: str
    title: str
    text: str
    reading: Annotated[str | None, Meta(description="The id of the reading that it settles.")]
    default: OptionValue | None
    values: Annotated[list[OptionChoice], Meta(description="Empty for a number.")]


class MissionRules(Struct, frozen=True):
    """A mission, in the revision that a new game gets."""

    id: str
    revision: int
    title: str
    base_game: str
    summary: str
    clauses: Annotated[list[MissionClause], Meta(description="The mission's own clauses.")]
    base_clauses: Annotated[list[MissionClause], Meta(description="Those of its base game and of the service.")]
    readings: list[MissionReading]
    options: list[MissionOption]
    actions: Annotated[list[str], Meta(description="The types of action that it adds to those of every mission.")]
    terms: Annotated[dict[str, str], Meta(description="The word for each code: seats, phases, actions, verdicts.")]


def mission_named(mission_id: str) -> AnyMission:
    if mission_id not in MISSIONS:
        raise NotFound(f"There is no such mission. The missions are {', '.join(MISSIONS)}.")
    return MISSIONS[mission_id]


def options_type(mission: AnyMission) -> type[Options]:
    kinds: dict[str, type[Options]] = {field.name: field.type for field in structs.fields(mission.setup)}
    return kinds["options"]


def all_rules(language: Language) -> list[MissionRules]:
    return [rules(mission, language) for mission in MISSIONS]


@cache
def rules(mission_id: str, language: Language) -> MissionRules:
    mission = mission_named(mission_id)
    words = words_of(mission, language)
    borrowed = texts(mission.packages[1:], language).clauses
    readings = {id: MissionReading(id, reading.title, reading.text) for id, reading in words.readings.items()}

    def clause(id: str, text: ClauseText) -> MissionClause:
        bearing = [readings[reading] for reading in text.readings if reading in readings]
        return MissionClause(id, text.section, text.title, text.text, bearing)

    def clauses(ids: Collection[str]) -> list[MissionClause]:
        return [clause(id, words.clauses[id]) for id in ids]

    return MissionRules(
        id=mission.id,
        revision=mission.revision,
        title=words.mission["title"],
        base_game=words.mission["base_game"],
        summary=words.mission["summary"],
        clauses=clauses([id for id in words.clauses if id not in borrowed]),
        base_clauses=clauses(borrowed),
        readings=list(readings.values()),
        options=_options(mission, words),
        actions=[type_of(kind) for kind in mission.rules],
        terms={code: words.term(code) for code in words.terms},
    )


def _options(mission: AnyMission, words: Words) -> list[MissionOption]:
    options = []
    for name, default in structs.asdict(options_type(mission)()).items():
        text = words.options[name]
        choices = [OptionChoice(_value(key), said) for key, said in text.values.items()]
        options.append(MissionOption(name, text.title, text.text, text.reading or None, default, choices))
    return options


def _value(name: str) -> OptionValue:
    """The value that a key of the texts stands for: TOML keys are always strings."""
    return int(name) if name.isdecimal() else {"true": True, "false": False}.get(name, name)
