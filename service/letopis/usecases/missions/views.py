"""The missions as a player reads them: clauses, readings and house-rule options."""

from collections.abc import Collection, Iterator, Mapping
from datetime import datetime
from functools import lru_cache

from msgspec import Struct, json, structs

from letopis.engine.actions import type_of
from letopis.engine.controls import ActionControl, FieldRoles
from letopis.engine.mission import AnyMission
from letopis.engine.values import Language
from letopis.engine.words import ClauseText, Words, texts
from letopis.missions.catalogue import REVISIONS, Playable, playable_of
from letopis.missions.declared.format.definition import Definition
from letopis.missions.declared.format.needs import knows_units
from letopis.record.game import Game
from letopis.usecases.missions.sheets import MissionSheet, sheet_of

OptionValue = str | bool | int | float


class MissionReading(Struct, frozen=True):
    """How an unclear passage of the rules is read."""

    id: str
    """How rulings cite it."""
    title: str
    """A heading, in the reader's language."""
    text: str
    """In words, in the reader's language."""


class MissionClause(Struct, frozen=True):
    """A rule that a ruling can cite, with the readings that bear on it."""

    id: str
    """How rulings cite it."""
    section: str
    """The part of the rules that it is in."""
    title: str
    """A heading, in the reader's language."""
    text: str
    """In words, in the reader's language."""
    readings: list[MissionReading]
    """How its unclear passages are read."""


class OptionChoice(Struct, frozen=True):
    """One value of a house-rule option."""

    value: OptionValue
    """What to put in a game's `options`."""
    text: str
    """In words, in the reader's language."""


class MissionOption(Struct, frozen=True):
    """A house rule, set in a new game's `options`."""

    id: str
    """Its name in a game's `options`."""
    title: str
    """A heading, in the reader's language."""
    text: str
    """In words, in the reader's language."""
    reading: str | None
    """The id of the reading that it settles."""
    default: OptionValue | None
    """Its value unless another is given."""
    values: list[OptionChoice]
    """Empty for a number."""
    minimum: float | None
    """The least that a number may be."""
    maximum: float | None
    """The most that a number may be."""
    whole: bool
    """Whether it is a whole number."""


class MissionMend(Struct, frozen=True):
    """One change that a revision made to what the referee decides."""

    id: str
    """A stable name of the change."""
    clauses: list[str]
    """The clauses and readings that it changed or added."""
    text: str
    """What changed."""


class MissionRevision(Struct, frozen=True):
    """A revision of a mission's rules."""

    revision: int
    """Its number, which a set-up or a round gives as `rules_revision`."""
    mends: list[MissionMend]
    """What it changed from the revision before."""


class KeptAs(Struct, frozen=True):
    """How this server keeps a mission's file."""

    own: bool
    """Whether it is of the organiser for whom the token acts."""
    public: bool
    """Whether anyone may read it and play it."""
    newest_version: int
    """The version that a new game gets."""
    saved_at: datetime
    """When that was added."""


class MissionCounts(Struct, frozen=True):
    """How much a mission's rules hold, whatever an answer omits."""

    clauses: int
    """Its own clauses."""
    readings: int
    """Its readings."""
    options: int
    """Its house-rule options."""


class MissionRules(Struct, frozen=True):
    """A mission in one revision of its rules: unless another is asked for, the one that a new game gets."""

    id: str
    """The mission's id."""
    revision: int
    """The revision of its rules."""
    revisions: list[MissionRevision]
    """Every revision that it has, oldest first."""
    title: str
    """A heading, in the reader's language."""
    base_game: str
    """The game that it is played with."""
    summary: str
    """The mission in a few sentences."""
    clauses: list[MissionClause]
    """The mission's own clauses."""
    base_clauses: list[MissionClause]
    """Those of its base game and of the service."""
    readings: list[MissionReading]
    """How its unclear passages are read."""
    options: list[MissionOption]
    """Its house-rule options."""
    actions: list[str]
    """The types of action that it adds to those of every mission."""
    terms: dict[str, str]
    """The word for each code: seats, phases, actions, verdicts."""
    seats: tuple[str, ...]
    """The usual names of the seats, as many as may play."""
    fewest_seats: int
    """How many seats a game needs."""
    has_board: bool
    """Whether its games have pieces on a table."""
    refereed: bool
    """False if it only keeps the score."""
    takes_roster: bool
    """Whether a seat may bring a roster."""
    controls: tuple[ActionControl, ...]
    """Hints for entering actions, in button order."""
    field_roles: FieldRoles
    players: tuple[int, ...]
    """How many may play, the usual number first."""
    tallies: dict[str, str]
    """What each tally is called, by the name with which a tournament's extra score may count it."""
    sheet: MissionSheet | None
    """Null for a built-in mission."""
    version: int | None
    """The version of its file. Null for a built-in mission, and for a file that was played without being added."""
    counts: MissionCounts
    kept: KeptAs | None = None
    """Null for a built-in mission, in a game's rules, and if the token may not read the file itself."""


def rules_of_game(game: Game, language: Language) -> MissionRules:
    setup = game.opening.setup
    return rules_of(playable_of(setup).under(game.mission.revision), game.words(language), setup.own_options)


@lru_cache(maxsize=512)
def usual_rules(mission: Playable, language: Language) -> MissionRules:
    return rules_of(mission, mission.words(language))


def rules_of(playable: Playable, words: Words, numbers: Mapping[str, int] | None = None) -> MissionRules:
    """`numbers` are a game's values of a file's adjustable ones."""
    mission, file = playable.mission, playable.file
    borrowed = texts(mission.packages if file else mission.packages[1:], words.language).clauses
    # A mission with no board has only the readings and the options of every mission, which are about measuring.
    known = words.readings if mission.has_board else {}
    readings = {id: MissionReading(id, reading.title, reading.text) for id, reading in known.items()}

    def clause(id: str, text: ClauseText) -> MissionClause:
        bearing = [readings[reading] for reading in text.readings if reading in readings]
        return MissionClause(id, text.section, text.title, text.text, bearing)

    def clauses(ids: Collection[str]) -> list[MissionClause]:
        return [clause(id, words.clauses[id]) for id in ids]

    own = [id for id in words.clauses if id not in borrowed]
    usual = _options(mission, words) if mission.has_board else []
    options = [*(_file_options(file.definition, words) if file else ()), *usual]
    return MissionRules(
        id=playable.id,
        revision=mission.revision,
        revisions=revisions(mission, words),
        title=words.mission["title"],
        base_game=words.mission["base_game"],
        summary=words.mission["summary"],
        clauses=clauses(own),
        base_clauses=clauses([id for id in borrowed if id in words.clauses]),
        readings=list(readings.values()),
        options=options,
        actions=[type_of(kind) for kind in mission.rules],
        terms={code: words.term(code) for code in words.terms},
        seats=playable.seats(max(playable.players)),
        fewest_seats=min(playable.players),
        has_board=mission.has_board,
        refereed=mission.refereed,
        takes_roster=knows_units(file.definition) if file else mission.roster is not None,
        controls=mission.controls,
        field_roles=mission.field_roles,
        players=playable.players,
        tallies={name: words.term(f"name.{name}") for name in (file.definition.tallies if file else ())},
        sheet=sheet_of(file.definition, numbers or playable.usual.own_options, words.language) if file else None,
        version=file.source.version if file and file.source else None,
        counts=MissionCounts(len(own), len(readings), len(options)),
    )


def revisions(mission: AnyMission, words: Words) -> list[MissionRevision]:
    """Oldest first. Nothing is listed as mended in the revision that the mission came with."""
    first, *later = REVISIONS[mission.id]

    def mends(number: int) -> list[MissionMend]:
        made = (mend for mend in mission.mends if mend.revision == number)
        return [
            MissionMend(mend.name, [*dict.fromkeys(mend.clauses + mend.adds)], words.mends[mend.name].text)
            for mend in made
        ]

    return [MissionRevision(first, []), *(MissionRevision(number, mends(number)) for number in later)]


def _options(mission: AnyMission, words: Words) -> list[MissionOption]:
    kind = type(mission.usual_options)
    schemas = json.schema(kind)["$defs"][kind.__name__]["properties"]
    options = []
    for name, default in structs.asdict(mission.usual_options).items():
        text = words.options[name]
        choices = [OptionChoice(_value(key), said) for key, said in text.values.items()]
        schema = schemas[name].get("anyOf", [schemas[name]])[0]
        limits = schema.get("minimum"), schema.get("maximum"), schema.get("type") == "integer"
        options.append(MissionOption(name, text.title, text.text, text.reading or None, default, choices, *limits))
    return options


def _file_options(definition: Definition, words: Words) -> Iterator[MissionOption]:
    for name, number in definition.numbers.items():
        yield MissionOption(
            name, words.options[name].title, "", None, number.default, [], number.least, number.most, True
        )
    for name, option in definition.options.items():
        choices = [OptionChoice(_value(key), said) for key, said in words.options[name].values.items()]
        yield MissionOption(name, words.options[name].title, "", None, option.default, choices, None, None, False)


def _value(name: str) -> OptionValue:
    """The value that a key of the texts stands for: TOML keys are always strings."""
    return int(name) if name.isdecimal() else {"true": True, "false": False}.get(name, name)
