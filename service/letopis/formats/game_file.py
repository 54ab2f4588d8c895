"""A game file: the body that creates a game, and the actions to post to it."""

import json
import math
from typing import Any

import msgspec

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid, Value
from letopis.formats.source import Source
from letopis.formats.text import shorten

_SHAPE = '{"game": {...}, "actions": [...]}'


class FiledDispute(Value, frozen=True):
    """The bodies that open a dispute once the actions are in, add statements to it, and give its verdict."""

    dispute: dict[str, Any]
    statements: tuple[dict[str, Any], ...] = ()
    verdict: dict[str, Any] | None = None


class GameFile(Value, frozen=True):
    """Plain JSON values. What they mean is for the service to judge."""

    game: dict[str, Any]
    actions: tuple[dict[str, Any], ...] = ()
    disputes: tuple[FiledDispute, ...] = ()


def read_game_file(source: Source) -> GameFile:
    """Read the whole file, so that a slip in its last line is found before anything is posted."""
    text = source.text
    try:
        document = json.loads(text, object_pairs_hook=_object, parse_float=_finite, parse_constant=_finite)
        game_file = msgspec.convert(document, GameFile)
        msgspec.json.encode(game_file)
    except json.JSONDecodeError as error:
        raise Invalid(Phrase("files.position", line=error.lineno, column=error.colno), _syntax_fault(error)) from error
    except msgspec.ValidationError as error:
        raise Invalid("file", Phrase("files.json.shape", shape=_SHAPE, english=str(error))) from error
    except RecursionError as error:
        raise Invalid("file", Phrase("files.json.deep")) from error
    except UnicodeEncodeError as error:
        raise Invalid("file", Phrase("files.json.half_character")) from error
    except ValueError as error:
        raise Invalid("file", Phrase("files.json.digits")) from error
    for index, action in enumerate(game_file.actions):
        if not isinstance(action.get("type"), str):
            raise Invalid(f"actions[{index}]", Phrase("files.json.no_type"))
    return game_file


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise Invalid("file", Phrase("files.json.twice", field=repr(shorten(key))))
        fields[key] = value
    return fields


def _finite(written: str) -> float:
    if not math.isfinite(number := float(written)):
        raise Invalid("file", Phrase("files.json.infinite", number=shorten(written)))
    return number


def _syntax_fault(error: json.JSONDecodeError) -> Phrase:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].lstrip()
    if not after:
        return Phrase("files.json.cut_short")
    if error.msg == "Extra data" and after.startswith("{"):
        return Phrase("files.json.second_object", shape=_SHAPE)
    if (before.endswith(",") and after[0] in "]}") or "trailing comma" in error.msg:
        return Phrase("files.json.comma")
    if after[0] in "'‘“”«":
        return Phrase("files.json.quotes")
    if after[0] in "/#":
        return Phrase("files.json.comment")
    return Phrase("files.json.invalid", english=error.msg.removesuffix(" at").lower())
