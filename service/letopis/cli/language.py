"""The language in which a command speaks."""

from typing import get_args

import click

from letopis.engine.phrases import Language, Phrase, formatter, worded

lang_option = click.option(
    "--lang",
    type=click.Choice(get_args(Language)),
    default="en",
    envvar="LETOPIS_LANG",
    show_envvar=True,
    is_eager=True,
    expose_value=False,
    callback=lambda context, _, language: context.meta.update(language=language),
    help="The language of rulings and messages.",
)


def language() -> Language:
    """What the running command was given as `--lang`."""
    context = click.get_current_context(silent=True)
    chosen: Language = context.meta.get("language", "en") if context else "en"
    return chosen


def say(text: Phrase | str) -> str:
    return worded(text, language())


def in_words(code: str, words: Phrase | str) -> str:
    """In English a command prints the code, which is what the API says and what its options take."""
    return code if language() == "en" else say(words)


def term(code: str, form: str = "name") -> str:
    """A seat, a verdict or a reason."""
    return in_words(code, formatter(language()).term(code, form))
