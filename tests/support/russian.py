"""Finding English in a Russian text."""

import re

PRODUCTS = "Letopis|Anima Tactics|Warhammer|BattleScribe|New Recruit|Excel|OpenDocument|PostgreSQL|Windows|Wi-Fi|iPhone"
CHATS = "Discord|Slack|Telegram|CloudEvents"
PICTURES = "AVIF|GIF|HEIC|JPEG|PNG|SVG|WebP"
FORMATS = "API|ASCII|CSV|DTD|HTML|HTTPS?|JSON|QR|TOML|URL|UTC|UTF|UUID|XML|csv|https?|json|rosz?|xlsx?|zip"
ON_THE_CARDS = "AP|LP|WS|BS|Ld|Sv"
"""Characteristics go by the letters that the players' cards and codexes print."""
TYPED = (
    r"letopis( \w+)?|FILE|NAME|PATH|LETOPIS_\w+|GET|POST|If-Match|Idempotency-Key|Allow|Ctrl-C|true|false|null|id|BT"
)
CODE = r"`[^`]*`|--[a-z-]+|[\w:@.-]*/[\w/:@.-]+|\b[A-Z]+\d\w*"
"""Backticks, flags, paths, and ids such as R1a, F44 and D6."""

_MEANT = re.compile(rf"{CODE}|\b({PRODUCTS}|{CHATS}|{PICTURES}|{FORMATS}|{ON_THE_CARDS}|{TYPED})\b", re.ASCII)


def english_in(text):
    """The Latin words, but for those that are meant."""
    return set(re.findall(r"\b[A-Za-z_]{2,}\b", _MEANT.sub(" ", text)))
