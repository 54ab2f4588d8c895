"""The line on which each key and each item of a list stands, which `tomllib` does not keep."""

import re
import tomllib
from collections import Counter

from letopis.missions.declared.format.mistakes import Path

_DEEPEST = 12
"""No key of the format is deeper."""
_TOKEN = re.compile(
    r"""(?P<skip>[ \t\r]+|\#[^\n]*)
    |\"\"\"(?:\\.|[^\\])*?\"{3,5}|'''.*?'{3,5}|"(?:\\.|[^\\"])*"|'[^']*'
    |[][{}=,.\n]|[^][{}=,.\s#"']+""",
    re.VERBOSE | re.DOTALL,
)


class Lines:
    """Reads a document that is known to be valid TOML."""

    def __init__(self, text: str) -> None:
        self._lines: dict[Path, int] = {}
        self._tables: set[Path] = set()
        self._tokens: list[tuple[str, int]] = []
        line = 1
        for token in _TOKEN.finditer(text):
            if not token["skip"]:
                self._tokens.append((token[0], line))
            line += token[0].count("\n")
        self._tokens = [("", line), *reversed(self._tokens)]
        self._read()

    def as_written(self, path: Path) -> Path:
        """The path without the parts that a shorthand left out, but with a last key that is missing."""
        written: Path = ()
        for part in path:
            if (*written, part) in self._lines:
                written = (*written, part)
        is_missing = path[:-1] == written and isinstance(path[-1], str) if path else False
        return path if is_missing and written in self._tables else written

    def of(self, path: Path) -> int:
        written = self.as_written(path)
        return self._lines.get(written) or self._lines.get(written[:-1], 1)

    def _read(self) -> None:
        table: Path = ()
        entries: Counter[Path] = Counter()
        while self._skip("\n"):
            if not self._take("["):
                self._pair(table)
                continue
            is_entry, table = self._take("["), ()
            *outer, last = self._key()
            for name in outer:
                table = self._note((*table, name))
                table += (entries[table] - 1,) if table in entries else ()
            table = self._note((*table, last))
            if is_entry:
                entries[table] += 1
                table = self._note((*table, entries[table] - 1))
            self._skip("]")

    def _pair(self, path: Path) -> None:
        for name in self._key():
            path = self._note((*path, name))
        self._take("=")
        self._value(path)

    def _value(self, path: Path) -> None:
        if self._take("{"):
            while self._skip(",", "\n") and not self._take("}"):
                self._pair(path)
        elif self._take("["):
            index = 0
            while self._skip(",", "\n") and not self._take("]"):
                self._value(self._note((*path, index)))
                index += 1
        else:
            while self._tokens[-1][0] not in ("", "\n", ",", "]", "}"):
                self._tokens.pop()

    def _key(self) -> list[str]:
        names = [self._tokens.pop()[0]]
        while self._take("."):
            names.append(self._tokens.pop()[0])
        return [next(iter(tomllib.loads(f"{name}=0"))) if name[0] in "\"'" else name for name in names]

    def _note(self, path: Path) -> Path:
        path = path[:_DEEPEST]
        self._lines.setdefault(path, self._tokens[-1][1])
        if isinstance(path[-1], str):
            self._tables.add(path[:-1])
        return path

    def _take(self, token: str) -> bool:
        return self._tokens[-1][0] == token and bool(self._tokens.pop())

    def _skip(self, *tokens: str) -> bool:
        """Pass over these tokens, and say whether any other is left."""
        while self._tokens[-1][0] in tokens:
            self._tokens.pop()
        return len(self._tokens) > 1
