"""A game file: the body that creates a game, and the actions to post to it."""

import json
import math
from typing import Any

import msgspec

from letopis.engine.values import Invalid, Value
from letopis.formats.text import decode_text, shorten

_SHAPE = 'a game file is {"game": {...}, "actions": [...]}'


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


def read_game_file(data: bytes) -> GameFile:
    """Read the whole file, so that a slip in its last line is found before anything is posted."""
    text = decode_text(data)
    try:
        document = json.loads(text, object_pairs_hook=_object, parse_float=_finite, parse_constant=_finite)
        game_file = msgspec.convert(document, GameFile)
        msgspec.json.encode(game_file)
    except json.JSONDecodeError as error:
        raise Invalid(f"line {error.lineno}, column {error.colno}", _syntax_fault(error)) from error
    except msgspec.ValidationError as error:
        raise Invalid("file", f"{_SHAPE}: {error}") from error
    except RecursionError as error:
        raise Invalid("file", "the JSON is nested too deeply") from error
    except UnicodeEncodeError as error:
        raise Invalid("file", "a \\u escape is only half of a character") from error
    except ValueError as error:
        raise Invalid("file", "a number has too many digits") from error
    for index, action in enumerate(game_file.actions):
        if not isinstance(action.get("type"), str):
            raise Invalid(f"actions[{index}]", "an action needs a type")
    return game_file


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise Invalid("file", f"the field {shorten(key)!r} appears twice in one object")
        fields[key] = value
    return fields


def _finite(written: str) -> float:
    if not math.isfinite(number := float(written)):
        raise Invalid("file", f"{shorten(written)} is not a finite number")
    return number


def _syntax_fault(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].lstrip()
    if not after:
        return "the JSON ends too early"
    if error.msg == "Extra data" and after.startswith("{"):
        return f"a second object begins here, as in an export; {_SHAPE}"
    if (before.endswith(",") and after[0] in "]}") or "trailing comma" in error.msg:
        return "JSON allows no comma before a closing bracket"
    if after[0] in "'‘“”«":
        return 'JSON needs straight double quotation marks (")'
    if after[0] in "/#":
        return "JSON allows no comments"
    return f"this is not valid JSON: {error.msg.removesuffix(' at').lower()}"
