"""Strict reading of what a request brings. Whatever is wrong is named by its field."""

import codecs
import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate
from typing import Any, get_args
from urllib.parse import parse_qsl

import msgspec
from msgspec import inspect

from letopis.api.http.choices import choices_at
from letopis.engine.complaints import located
from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid, Language

JSON_LIMIT = 1024 * 1024
DEPTH_LIMIT = 32

ESCAPE = re.compile(rb"\\.", re.DOTALL)
STEPS = dict.fromkeys(b"[{", 1) | dict.fromkeys(b"]}", -1)
NEITHER_BRACKETS_NOR_QUOTES = bytes(set(range(256)) - set(b'[]{}"'))
NAMED = re.compile(r"Object (missing required|contains unknown) field `(.*)`", re.DOTALL)
NO_CHOICE = re.compile(r"Invalid (?:enum )?value (.*)", re.DOTALL)


def decode_json(decoder: msgspec.json.Decoder[Any], body: bytes) -> Any:
    """The body as the decoder's type. No body at all reads as an empty object."""
    _check_depth(body)
    body = body.removeprefix(codecs.BOM_UTF8) or b"{}"
    try:
        return decoder.decode(body)
    except msgspec.ValidationError as error:
        raise _located(error, decoder.type, lambda: msgspec.json.decode(body)) from None
    except msgspec.DecodeError as error:
        complaint, _, byte = str(error).removeprefix("JSON is malformed: ").partition(" (byte ")
        raise Invalid(
            "body", Phrase("input.not_json", english=complaint, byte=byte.removesuffix(")") or None)
        ) from None
    except UnicodeDecodeError:
        raise Invalid("body", Phrase("input.not_utf8")) from None


def _check_depth(body: bytes) -> None:
    if body.count(b"[") + body.count(b"{") <= DEPTH_LIMIT:
        return
    marks = ESCAPE.sub(b"", body).translate(None, NEITHER_BRACKETS_NOR_QUOTES)
    brackets = b"".join(marks.replace(b'""', b"").split(b'"')[::2])
    if max(accumulate(map(STEPS.__getitem__, brackets)), default=0) > DEPTH_LIMIT:
        raise Invalid("body", Phrase("input.too_deep", limit=DEPTH_LIMIT))


def _located(error: msgspec.ValidationError, kind: Any, given: Callable[[], object]) -> Invalid:
    """`given` reads, with no type, what failed to be a `kind`."""
    path, complaint = located(error)
    if named := NAMED.fullmatch(complaint):
        field = f"{path}.{named[2][:100]}".removeprefix(".")
        return Invalid(field, Phrase("input.required" if named[1] == "missing required" else "input.unknown_field"))
    if wrong := NO_CHOICE.fullmatch(complaint):
        # What follows the wrong word has not been read yet, and may not even be JSON.
        with suppress(msgspec.DecodeError, UnicodeDecodeError):
            if choices := choices_at(kind, given(), path):
                return Invalid(path or "body", Phrase("input.no_choice", value=wrong[1][:100], choices=choices))
    fault = Invalid.of(error, "")
    return Invalid(fault.field or "body", fault.message)


class QueryDecoder:
    """Reads a query string into a struct. A list is written `a,b`, or by repeating the name."""

    def __init__(self, shape: type[msgspec.Struct], *, strict: bool) -> None:
        """With `strict` an unknown name is refused: a misspelt `dry_run` must not write."""
        info = inspect.type_info(shape)
        assert isinstance(info, inspect.StructType)
        self._shape = shape
        self._strict = strict
        self._names = {field.encode_name for field in info.fields}
        self._lists = {field.encode_name for field in info.fields if _is_list(field.type)}

    def decode(self, query: bytes) -> Any:
        values: dict[str, Any] = {}
        for name, value in parse_qsl(query.decode(errors="replace"), keep_blank_values=True) if query else ():
            if name in self._lists:
                values.setdefault(name, []).extend(filter(None, value.split(",")))
            elif self._strict or name in self._names:
                values[name] = value
        try:
            return msgspec.convert(values, self._shape, strict=False)
        except msgspec.ValidationError as error:
            raise _located(error, self._shape, lambda: values) from None


def _is_list(kind: inspect.Type) -> bool:
    if isinstance(kind, inspect.Metadata):
        return _is_list(kind.type)
    if isinstance(kind, inspect.UnionType):
        return any(_is_list(member) for member in kind.types)
    return isinstance(kind, inspect.CollectionType)


@lru_cache(maxsize=256)
def preferred_language(header: str) -> Language:
    """The language of ours that `Accept-Language` ranks highest, or English."""
    best: Language = "en"
    best_weight = 0.0
    for choice in re.finditer(r"(?:^|,)\s*([a-z]+)[\w-]*\s*(?:;\s*q=([01](?:\.\d{0,3})?))?", header.lower()):
        weight = float(choice[2] or 1)
        for language in get_args(Language):
            if language == choice[1] and weight > best_weight:
                best, best_weight = language, weight
    return best
