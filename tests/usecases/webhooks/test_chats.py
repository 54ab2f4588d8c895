"""The limits and the markup here are those of each chat's own documentation."""

import html
import re

import pytest

from letopis.usecases.webhooks.chats import chat_body

URL = "https://chat.invalid/sendMessage?chat_id=-100"
FIELDS = {"discord": "content", "slack": "text", "telegram": "text"}
RUDE = "@everyone <!channel> <@U1> *a* _b_ ~~c~~ ||d|| `e` [f](https://g.example) #h /start :smile: & \\"


def sent(chat, *lines):
    return chat_body(chat, URL, lines)[FIELDS[chat]]


def seen(chat, text):
    """What a reader sees, if nothing in the text is markup."""
    plain = {"discord": lambda: re.sub(r"\\(\W|_)", r"\1", text), "slack": lambda: html.unescape(text)}
    return plain.get(chat, lambda: text)().replace("\N{WORD JOINER}", "")


@pytest.mark.parametrize("chat", FIELDS)
def test_peoples_words_read_the_same_and_make_no_mention_tag_command_link_or_emoji(chat):
    text = sent(chat, RUDE, "1. Анна 2.5")
    assert seen(chat, text) == f"{RUDE}\n1. Анна 2.5"
    assert not re.search(r"[@#/]\w|://|\.example|:smile", text)


def test_discord_is_left_no_markdown_and_slack_no_control_sequence():
    unescaped = re.sub(r"\\.", "", sent("discord", RUDE, "# big", "- item", " > quote", "1. first"))
    assert not re.search(r"[*_~|`<>\[\]\\]|^[#-]|^1\.", unescaped, re.MULTILINE)
    assert not re.search("[<>]", sent("slack", RUDE))


@pytest.mark.parametrize(("chat", "limit"), [("discord", 2000), ("slack", 4000), ("telegram", 4096)])
@pytest.mark.parametrize("letter", ["a", "*", "&", "🎲"])
def test_a_long_text_is_cut_to_the_chats_limit(chat, limit, letter):
    text = sent(chat, letter * 5000)
    assert limit - 5 <= len(text.encode("utf-16-le")) // 2 <= limit
    assert text.endswith("…")
