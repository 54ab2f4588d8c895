"""The pages' own scripts and styles, joined into one text each for a file that can fetch nothing.

Modules cannot import each other inside one file on the oldest browsers that are supported, so each becomes a function.
Its imports are the getters of a `with` block, which keeps them live, as two modules that import each other need.
"""

import posixpath
import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

_IMPORT = re.compile(r'^import (?:(\w+),? )?(?:\{([^}]*)\} )?(?:from )?"(\.[^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function\*?|const|class) (\w+))", re.MULTILINE)
_DEFAULT = re.compile(r"^export default ", re.MULTILINE)
_UNLINKABLE = re.compile(r"^(?:import|export)\b.*|import\.meta|(?i:</script)|<!--", re.MULTILINE)
_STYLE_IMPORT = re.compile(r'^@import "([^"]+)";\n', re.MULTILINE)


def asset(path: str) -> str:
    """A file of the pages' static folder."""
    return files("letopis").joinpath("web", "static", *path.split("/")).read_text(encoding="utf-8")


@cache
def linked_script(entry: str) -> str:
    """A classic script that runs the module `entry`, after all that it imports."""
    return "".join(["{\nconst modules = {};\n", *_modules(entry, set()), "}\n"])


@cache
def linked_styles(path: str) -> str:
    """A stylesheet, with those that it imports in their places."""
    return _STYLE_IMPORT.sub(lambda found: linked_styles(_beside(path, found[1])), asset(path))


def _modules(path: str, begun: set[str]) -> Iterator[str]:
    if path in begun:
        return
    begun.add(path)
    source, getters = asset(path), []
    for default, named, relative in _IMPORT.findall(source):
        other = _beside(path, relative)
        yield from _modules(other, begun)
        names = [each.split() for each in named.split(",") if each.strip()] + [["default", default]] * bool(default)
        getters += [f'get {name[-1]}() {{ return modules["{other}"].{name[0]}; }}' for name in names]
    exports = _EXPORT.findall(source) + ["default: byDefault"] * bool(_DEFAULT.search(source))
    body = _DEFAULT.sub("const byDefault = ", _EXPORT.sub("", _IMPORT.sub("", source)))
    if stray := _UNLINKABLE.search(body):
        raise ValueError(f"{path} cannot go into a saved page: it has `{stray[0]}`")
    yield f'with ({{ {", ".join(getters)} }})\nmodules["{path}"] = (() => {{\n"use strict";\n'
    yield f"{body}return {{ {', '.join(exports)} }};\n}})();\n"


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
