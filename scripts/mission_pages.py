"""Writes docs/missions/ from the texts that the service shows beside its rulings. Run by `make docs`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, get_args

import msgspec

from letopis.engine.mission import AnyMission
from letopis.engine.values import Language
from letopis.engine.words import ClauseText, Words, texts
from letopis.missions.catalogue import MISSIONS
from letopis.usecases.missions.views import revisions

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "missions"


class Frame(NamedTuple):
    """The words of a page that are the same for every mission."""

    language: str
    base_game: str
    clauses: str
    clauses_lead: str
    clause_columns: tuple[str, str, str]
    options: str
    options_lead: str
    option_columns: tuple[str, str, str, str]
    default: str
    readings: str
    readings_lead: str
    bears_on: str
    revision: str
    mend_columns: tuple[str, str]
    borrowed: str
    service: str


FRAMES: dict[Language, Frame] = {
    "en": Frame(
        language="English",
        base_game="Base game",
        clauses="Clauses",
        clauses_lead="Every ruling cites a clause or a reading by its id. Distances are in inches.",
        clause_columns=("Id", "Rule", "Readings"),
        options="Options",
        options_lead="House rules are set in `options` when a game is created, and hold for the whole game.",
        option_columns=("Option", "Meaning", "Values", "Reading"),
        default="default",
        readings="Readings",
        readings_lead="How Letopis settles what the mission leaves open. These are not the mission authors’ rulings.",
        bears_on="Clauses",
        revision="What revision {} changed",
        mend_columns=("Change", "Clauses"),
        borrowed="Rules borrowed from the base game",
        service="Rules of every Letopis game",
    ),
    "ru": Frame(
        language="Русский",
        base_game="Базовая игра",
        clauses="Пункты правил",
        clauses_lead="Каждое решение ссылается на номер пункта или трактовки. Расстояния даны в дюймах.",
        clause_columns=("Номер", "Правило", "Трактовки"),
        options="Настройки",
        options_lead="Домашние правила задаются в поле `options` при создании партии и действуют до её конца.",
        option_columns=("Настройка", "Смысл", "Значения", "Трактовка"),
        default="по умолчанию",
        readings="Трактовки",
        readings_lead="Так Letopis решает то, что миссия оставляет неясным. Это не разъяснения авторов миссии.",
        bears_on="Пункты",
        revision="Что изменилось в редакции {}",
        mend_columns=("Изменение", "Пункты"),
        borrowed="Правила, взятые из базовой игры",
        service="Правила любой партии в Letopis",
    ),
}


def pages() -> dict[str, str]:
    """The Markdown of each mission in each language, by file name."""
    return {
        _file_name(mission, language): "\n\n".join(_blocks(mission, language)) + "\n"
        for mission in MISSIONS.values()
        for language in get_args(Language)
    }


def _file_name(mission: AnyMission, language: Language) -> str:
    return f"{mission.id}.md" if language == "en" else f"{mission.id}.{language}.md"


def _blocks(mission: AnyMission, language: Language) -> Iterator[str]:
    frame, words = FRAMES[language], mission.words(language)
    shared = texts(mission.packages[1:], language).clauses
    service = texts((), language).clauses
    twins = [f"[{FRAMES[other].language}]({_file_name(mission, other)})" for other in FRAMES if other != language]

    yield f"<!-- Made by `make docs` from the texts/*.{language}.toml files of the mission. Edit those. -->"
    yield f"# {words.mission['title']}"
    yield " · ".join([f"{frame.base_game}: {words.mission['base_game']}", *twins])
    yield words.mission["summary"]
    yield from (f"## {frame.clauses}", frame.clauses_lead)
    yield from _sections(_without(words.clauses, shared), frame)
    if mission.has_board:
        yield from (f"## {frame.options}", frame.options_lead)
        yield _table(frame.option_columns, _options(words, msgspec.to_builtins(mission.usual_options), frame))
        yield from (f"## {frame.readings}", frame.readings_lead)
        yield from _readings(words, frame)
    if borrowed := _without(shared, service):
        yield f"## {frame.borrowed}"
        yield from _sections(borrowed, frame)
    yield f"## {frame.service}"
    yield from _sections(service, frame)
    for each in reversed(revisions(mission, words)[1:]):
        yield f"## {frame.revision.format(each.revision)}"
        yield _table(frame.mend_columns, ((mend.text, ", ".join(mend.clauses)) for mend in each.mends))


def _without(clauses: Mapping[str, ClauseText], others: Mapping[str, ClauseText]) -> dict[str, ClauseText]:
    return {key: clause for key, clause in clauses.items() if key not in others}


def _sections(clauses: Mapping[str, ClauseText], frame: Frame) -> Iterator[str]:
    for section in dict.fromkeys(clause.section for clause in clauses.values()):
        rows = [
            (key, f"**{clause.title}.** {clause.text}", _links(clause.readings))
            for key, clause in clauses.items()
            if clause.section == section
        ]
        width = 3 if any(links for *_, links in rows) else 2
        if section:
            yield f"### {section}"
        yield _table(frame.clause_columns[:width], (row[:width] for row in rows))


def _options(words: Words, defaults: Mapping[str, Any], frame: Frame) -> Iterator[tuple[str, ...]]:
    for name, option in words.options.items():
        default = msgspec.json.encode(defaults[name]).decode().strip('"')
        values = [
            f"`{value}`{f' ({frame.default})' if value == default else ''}: {meaning}"
            for value, meaning in option.values.items()
        ]
        listed = "<br>".join(values) or f"`{default}` ({frame.default})"
        yield f"`{name}`", f"**{option.title}.** {option.text}", listed, _links([option.reading])


def _readings(words: Words, frame: Frame) -> Iterator[str]:
    # The heading is the bare id, so that a link to a reading is the same in every language.
    for key in sorted(words.readings, key=_natural):
        reading = words.readings[key]
        cited_by = ", ".join(each for each, clause in words.clauses.items() if key in clause.readings)
        yield from (f"### {key}", f"**{reading.title}**", reading.text, f"{frame.bears_on}: {cited_by}")


def _natural(key: str) -> list[int | str]:
    """Sorts FA2 before FA10."""
    return [int(part) if part.isdigit() else part for part in re.split(r"(\d+)", key)]


def _links(readings: Iterable[str]) -> str:
    return ", ".join(f"[{reading}](#{reading.lower()})" for reading in readings)


def _table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [columns, ["---"] * len(columns), *rows]
    return "\n".join(f"| {' | '.join(map(_cell, line))} |" for line in lines)


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for name, page in pages().items():
        (FOLDER / name).write_text(page, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
