"""The `Prefer` header (RFC 7240), of which `return=minimal` is honoured."""

import re
from functools import lru_cache

from letopis.api.http.operation import Call

PREFER = {"Prefer": "`return=minimal` for a brief answer: no events, no `pending`, and rulings only in a refusal."}
PREFERENCE_HEADERS = {
    "Preference-Applied": "`return=minimal` if the answer is the brief one.",
    "Vary": "`Prefer`.",
}

_PREFERENCE = re.compile(r'(?:[^,"]|"(?:[^"\\]|\\.)*+")++')
_RETURN = re.compile(r'\s*return\s*=\s*"?(\w*)', re.IGNORECASE)


def wants_brief(call: Call) -> bool:
    call.headers["vary"] = "Prefer"
    return _is_minimal(call.header("prefer") or "")


def answered_briefly(call: Call) -> None:
    call.headers["preference-applied"] = "return=minimal"


@lru_cache(maxsize=64)
def _is_minimal(header: str) -> bool:
    """A preference that is given twice counts as it first stands."""
    returns = (found[1] for each in _PREFERENCE.findall(header) if (found := _RETURN.match(each)))
    return next(returns, "").lower() == "minimal"
