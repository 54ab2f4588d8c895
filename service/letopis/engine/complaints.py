"""msgspec's complaints about input, in plain words.

It gives them only as English text, so `pyproject.toml` caps its version, and a test provokes each that is read here.
"""

import ast
import re

from letopis.engine.phrases import Phrase

_LONGEST_QUOTE = 300
_LOCATED = re.compile(r"(.*?)(?: - at (?:`key` in )?`\$\.?([^`]*)`)?", re.DOTALL)
_RELATIONS = {">=": "at_least", "<=": "at_most", ">": "more_than", "<": "less_than"}
_KINDS = {"int", "float", "str", "bool", "array", "object", "null", "uuid", "datetime"}


def located(complaint: Exception) -> tuple[str, str]:
    """The path of what is complained of, which is empty for the whole, and the complaint without it."""
    found = _LOCATED.fullmatch(str(complaint))
    assert found, "the pattern matches any text"
    return found[2] or "", found[1]


def reason(complaint: str) -> Phrase:
    """What is wrong, in words that follow the field's name. An unforeseen complaint is quoted."""
    if found := re.fullmatch(r"Expected `([\w |]+)`, got `\w+`", complaint):
        wanted = next((kind for kind in found[1].split(" | ") if kind != "null"), "null")
        if wanted in _KINDS:
            return Phrase("input.wrong_type", wanted=Phrase(f"input.kind.{wanted}"))
    if found := re.fullmatch(r"Expected `(?:int|float)` ([<>]=?) (\S+)", complaint):
        return Phrase(f"input.number.{_RELATIONS[found[1]]}", limit=ast.literal_eval(found[2]))
    if found := re.match(r"Expected `(str|array|object)` of length (?:([<>]=) )?(\d+)(?:, got \d+)?$", complaint):
        relation, limit = _RELATIONS.get(found[2], "exactly"), int(found[3])
        if (relation, limit) == ("at_least", 1):
            return Phrase("input.empty")
        return Phrase(f"input.text.{relation}" if found[1] == "str" else f"input.list.{relation}", limit=limit)
    if found := re.fullmatch(r"Expected `str` matching regex '(.*)'", complaint):
        if found[1].startswith("^[A-Za-z0-9_]"):
            return Phrase("input.not_an_id")
        return Phrase("input.bad_character" if found[1].startswith("^[^") else "input.bad_form", pattern=found[1])
    if found := re.fullmatch(r"Object (missing required|contains unknown) field `(.*)`", complaint, re.DOTALL):
        return Phrase("input.lacks" if found[1] == "missing required" else "input.has_unknown", name=found[2][:100])
    if found := re.fullmatch(r"Invalid (?:enum )?value (.*)", complaint, re.DOTALL):
        return Phrase("input.bad_value", value=found[1][:100])
    if complaint == "Invalid UUID":
        return Phrase("input.wrong_type", wanted=Phrase("input.kind.uuid"))
    if complaint.startswith(("Invalid RFC3339 encoded datetime", "Expected `datetime` with a timezone")):
        return Phrase("input.wrong_type", wanted=Phrase("input.kind.datetime"))
    if complaint.endswith("out of range"):
        return Phrase("input.out_of_range")
    return Phrase("input.invalid", english=complaint[:_LONGEST_QUOTE])
