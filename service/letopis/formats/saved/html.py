"""Filling in the templates of saved pages. Whatever a template is given is text, unless it is `Markup`."""

import zlib
from base64 import b64encode
from functools import cache, partial
from hashlib import sha256
from typing import get_args
from urllib.parse import quote

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from letopis.engine.phrases import Phrase
from letopis.engine.values import Language
from letopis.formats.saved.linker import asset, linked_script, linked_styles
from letopis.formats.saved.signature import export_element

HTML_MEDIA_TYPE = "text/html; charset=utf-8"
LANGUAGES: tuple[Language, ...] = get_args(Language)

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data: blob:; base-uri 'none'; form-action 'none'"


def filled(template: str, language: Language, /, **given: object) -> Markup:
    """A template has `language`, `other` for the other one, and `say(key)` for a phrase of `texts/saved.*.toml`."""
    return Markup(_templates(language).get_template(f"{template}.html").render(given))


def event_page(language: Language, title: str, body: Markup) -> str:
    styles = Markup(linked_styles("saved/event.css"))
    return filled("page", language, title=title, policy=_POLICY, styles=styles, body=body)


def game_page(language: Language, title: str, bodies: list[Markup], export: bytes, replay: object) -> str:
    """`bodies` is what shows with scripts off, and `replay` what the script needs besides the export."""
    script = linked_script("saved/start.js")
    packed = b64encode(zlib.compress(msgspec.json.encode(replay))).decode()
    body = filled("game-page", language, bodies=bodies, export=Markup(export_element(export)), packed=packed)
    return filled(
        "page",
        language,
        title=title,
        policy=f"{_POLICY}; script-src 'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'",
        styles=Markup(linked_styles("saved/game.css")),
        body=body + Markup(f"<script>{script}</script>"),
    )


def say(language: Language, key: str, /, **fields: object) -> str:
    return Phrase(f"saved.{key}", **fields).worded(language)


@cache
def _templates(language: Language) -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    other = next(each for each in LANGUAGES if each != language)
    templates.filters["figure"] = lambda value: say(language, "figure", value=round(value, 3))
    templates.globals.update(
        language=language,
        other=other,
        other_name=say(other, "language"),
        say=partial(say, language),
        phrase=lambda key, **fields: Phrase(key, **fields).worded(language),
        emblem=f"data:image/svg+xml,{quote(asset('emblem.svg'))}",
    )
    return templates
