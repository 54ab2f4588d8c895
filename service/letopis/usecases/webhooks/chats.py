"""The bodies that Discord, Slack and Telegram take as they are. People's words neither ping nor format in them."""

import html
import re
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Literal

import httpx

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid

Chat = Literal["discord", "slack", "telegram"]

_SUPPRESS_EMBEDS = 1 << 2
_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]]|^[#+-]|(?<=^\d)\.", re.MULTILINE)
_SIGILS = re.compile(r"[@#$](?=\w)|[/.:](?=[^\W\d])|:(?=/)")
"""What a chat turns into a mention, a tag, a command, a link or an emoji, when something follows it directly."""
_JOINER = "\N{WORD JOINER}"


def chat_body(chat: Chat, url: str, lines: Sequence[str]) -> dict[str, object]:
    text = _SIGILS.sub(rf"\g<0>{_JOINER}", "\n".join(line.strip() for each in lines for line in each.splitlines()))
    match chat:
        case "discord":
            content = _within(2000, text, lambda text: _MARKDOWN.sub(r"\\\g<0>", text))
            return {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
        case "slack":
            text = _within(4000, text, lambda text: html.escape(text, quote=False))
            return {"text": text, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
        case "telegram":
            text = _within(4096, text, str)
            return {"chat_id": telegram_chat(url), "text": text, "link_preview_options": {"is_disabled": True}}


def telegram_chat(url: str) -> str:
    """The `chat_id` in the address of a bot's `sendMessage`."""
    chat: str = httpx.URL(url).params.get("chat_id", "")
    if not chat:
        raise Invalid("url", Phrase("webhook.no_chat"))
    return chat


def _within(limit: int, text: str, escape: Callable[[str], str]) -> str:
    """The text escaped, and cut short to a limit that counts UTF-16's units."""
    escaped = escape(text)
    widths = accumulate(1 + (letter > "\uffff") for letter in escaped)
    fitting = sum(width < limit for width in widths)
    return escaped if fitting == len(escaped) else escaped[:fitting].rstrip("\\") + "…"
