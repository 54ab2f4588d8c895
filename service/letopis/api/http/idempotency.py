"""Idempotency keys. A key belongs to its token and its route, and is bound to the first request that it came with."""

import re
from hashlib import sha256

import msgspec

from letopis.engine.values import Invalid
from letopis.usecases.access import KeyedRequest, Token

KEY_PATTERN = r"^[!-~]([ -~]{0,253}[!-~])?$(?!\n)"

_is_key = re.compile(KEY_PATTERN).match
_canonical = msgspec.json.Encoder(order="deterministic").encode


def claim_of(token: Token, key: str, path: str, body: object, query: object) -> KeyedRequest:
    """Requests are compared as decoded, so a retry may differ in spacing and in the order of its fields.

    Keys outlive an upgrade. A field that a request gains later must be left out of its encoding unless it is given.
    """
    if not _is_key(key):
        raise Invalid("Idempotency-Key", "must be 1 to 255 printable ASCII characters")
    request = sha256(body if isinstance(body, bytes) else _canonical(body))
    request.update(_canonical(query))
    return KeyedRequest(sha256(f"{token.id}\n{key}\n{path}".encode()).digest(), request.digest())
