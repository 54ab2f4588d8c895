"""Writes the reference of the mission format and its JSON Schema, from the definition's types. Run by `make docs`."""

import inspect as python
import json
from collections.abc import Iterator
from pathlib import Path

from msgspec import inspect

from letopis.api.openapi.members import field_words
from letopis.api.openapi.mission_schema import default_of, mission_schema
from letopis.formats.mission_file import MAX_LINE
from letopis.formats.mission_file.shape import bare, branches, definition_type, short_field
from letopis.missions.declared.format import basics, grammar
from letopis.missions.declared.format.counts import SOURCES, DeclaredCount
from letopis.missions.declared.format.definition import BUILT_IN, OF_REPORTS, OF_THE_CLOCK, OF_TURNS
from letopis.missions.declared.format.rules import Effects

DOCS = Path(__file__).parents[1] / "docs"

OPENING = """\
# The mission format

Every key of format 1, generated from its types by `make docs`. [Writing a mission](writing-a-mission.md) explains the
ideas, and [mission.schema.json](mission.schema.json) is the same for editors.

A list of one may be written as its one value. A table of names that need say nothing more may be written as a list of
the names. Names are Latin letters, digits and underscores, beginning with a letter.

## Inside quotation marks

- An **amount** is whole numbers and names, multiplied by whole numbers and added up: `3`, `"held"`,
  `"2 x rival kills - losses + 1"`.
- A **condition** is two amounts and one of `>`, `>=`, `=`, `!=`, `<=` and `<`: `"held > rival held"`. A name
  alone, `"painted"`, means `>= 1`, and `"not painted"` means `= 0`.
- **Places** are one place, a group, the places that have a mark, or `this` for the one that a report is about. `my`,
  `enemy` or `neutral` before the name narrows them by `owner`, as in `"enemy zones"`, or says whose own mark it is.

An amount may name a count, a tally, an adjustable number, an optional rule, a role, `choice.option`, a deck,
`deck.card`, `roll`, or one of the names below. It is the player's own, unless a word stands before it: `rival` for the
greatest among the other players, `weakest` for the least among them, `total` for everyone's sum, or a role for the sum
of its players.
"""
PERIODS = """\
A count over time takes `game`, `round` or `turn` for the one now going on; `last round`, `last turn` or `my last turn`;
or `now`, which is since the latest report or move of the clock, and so is the kill itself in a rule that fires on a
kill. In a round of activations a turn lasts until an activation is reported to have ended."""

WORST = """\
The limit of work does not know the rosters. The slowest action that was found took about 6 s of processor time on a
busy machine of two cores: it ended a turn, in a file written to fill the limit, with 600 models of 100 tags each,
all within reach of every marker. Five other such files took from 2 to 6 s."""


def pages() -> dict[str, str]:
    schema = json.dumps(mission_schema(), indent=1, ensure_ascii=False)
    return {"mission-format.md": "\n\n".join(_reference()) + "\n", "mission.schema.json": schema + "\n"}


def _reference() -> Iterator[str]:
    yield OPENING.rstrip()
    yield _table(("Name", "Is"), ((f"`{name}`", words) for name, words in BUILT_IN.items()))
    yield "## Moments"
    phases = {"start of PHASE": "A named phase begins.", "end of PHASE": "It ends."}
    moments = OF_THE_CLOCK | OF_TURNS | phases | OF_REPORTS | {"REPORT": "The player made that one of the `reports`."}
    yield _table(("`when`", "Is"), ((f"`{name}`", words) for name, words in moments.items()))
    structs = dict(_structs(definition_type()))
    for struct in structs.values():
        yield from _section(struct)
    effects = inspect.type_info(Effects)
    assert isinstance(effects, inspect.StructType)
    yield from _section(effects)
    yield "## Limits"
    limits = {
        "A file": f"{basics.MAX_BYTES:,} bytes, in lines of {MAX_LINE:,} characters",
        "Rules": basics.MAX_RULES,
        "Markers and areas together": basics.MAX_PLACES,
        "Terms of an amount": grammar.MAX_TERMS,
        "Rounds, after which any game is scored": basics.MAX_ROUNDS,
        "Models in a game": basics.MAX_MODELS,
        "Any count, tally or score": f"{basics.GREATEST:,} either side of 0, where it stops",
        "Work for one action": f"{basics.MAX_WORK:,} units: at each moment of each rule, about 1 a seat for a "
        "term, 3 a seat for a comparison, and 40 or more for a place that must be looked at",
    }
    yield _table(("Of", "At most"), ((name, str(limit)) for name, limit in limits.items()))
    yield "The tables above give the limits of single keys. A file past any limit is refused when it is read."
    yield WORST


def _structs(kind: inspect.Type) -> Iterator[tuple[type, inspect.StructType]]:
    for plain in (bare(each)[0] for each in branches(kind)):
        if isinstance(plain, inspect.StructType):
            yield plain.cls, plain
            yield from (each for field in plain.fields for each in _structs(field.type))
        elif inner := getattr(plain, "value_type", None) or getattr(plain, "item_type", None):
            yield from _structs(inner)


def _section(struct: inspect.StructType) -> Iterator[str]:
    yield f"## {_name(struct)}"
    about = " ".join(str(python.getdoc(struct.cls)).split())
    has_effects = struct.cls is not Effects and issubclass(struct.cls, Effects)
    if (short := short_field(struct)) and struct.cls is not basics.DeclaredText:
        about += f" A value by itself stands for `{short.encode_name}`."
    yield about + " It also takes every key of [Effects](#effects)." * has_effects
    words, order = field_words(struct.cls), list(python.get_annotations(struct.cls))
    fields = [field for field in struct.fields if not (has_effects and field.name in Effects.__struct_fields__)]
    rows = (
        (f"`{field.encode_name}`", _takes(field.type), _default(field), words[field.encode_name])
        for field in sorted(fields, key=lambda field: field.name not in order)
    )
    yield _table(("Key", "Takes", "Default", "Means"), rows)
    if struct.cls is DeclaredCount:
        keys = {field.name: f"`{field.encode_name}`" for field in struct.fields}
        yield _table(
            ("Source", "May be narrowed by"),
            ((keys[s], ", ".join(map(keys.get, by))) for s, by in SOURCES.items() if by),
        )
        yield PERIODS


def _name(struct: inspect.StructType) -> str:
    return struct.cls.__name__.removeprefix("Declared")


def _takes(kind: inspect.Type) -> str:
    sorts = [_sort(each) for each in branches(kind)]
    return "amount" if "amount" in sorts else " or ".join(sorts)


def _sort(kind: inspect.Type) -> str:
    plain, title = bare(kind)
    match plain:
        case inspect.StructType():
            return f"[{_name(plain)}](#{_name(plain).lower()})"
        case inspect.DictType():
            return f"{_takes(plain.value_type)} by name, up to {plain.max_length}"
        case inspect.VarTupleType():
            return f"list of {_takes(plain.item_type)}, up to {plain.max_length}"
        case inspect.TupleType():
            return f"{len(plain.item_types)} numbers"
        case inspect.LiteralType():
            return ", ".join(f"`{value}`" for value in plain.values)
        case inspect.IntType(le=basics.GREATEST):
            return "whole number"
        case inspect.IntType() | inspect.FloatType():
            return f"{plain.ge:g} to {plain.le:,g}"
    return title or "`true`, `false`"


def _default(field: inspect.Field) -> str:
    default = default_of(field)
    return "required" if field.required else "" if default is None else f"`{json.dumps(default)}`"


def _table(columns: tuple[str, ...], rows: Iterator[tuple[str, ...]]) -> str:
    return "\n".join(f"| {' | '.join(line)} |" for line in (columns, ("---",) * len(columns), *rows))


if __name__ == "__main__":
    for name, page in pages().items():
        (DOCS / name).write_text(page, encoding="utf-8", newline="\n")
