"""Revisions of the rules. A revision is a number in a game's state, and a mend is a condition at the clause it changes.

Revisions are numbered across all missions, so that a mend of a base game or of the engine has one number. A mission
has the revision that it first came with, and each later one in which something that it uses was mended.
"""

from importlib import import_module
from importlib.util import find_spec

from letopis.engine.values import Value


class Mend(Value, frozen=True):
    """One change to what the referee decides. It stands in its package's `mends.py`, and has words under its `name`."""

    name: str
    revision: int
    """The first revision that has it."""
    clauses: tuple[str, ...]
    """The clauses that it changes."""
    adds: tuple[str, ...] = ()
    """The clauses and readings that earlier revisions do not have."""

    def reaching(self, *clauses: str, adds: tuple[str, ...] = ()) -> "Mend":
        """A base game's mend as a mission declares it, with what it changes and adds there too."""
        return Mend(self.name, self.revision, (*clauses, *self.clauses), (*adds, *self.adds))


def mends_of(package: str) -> list[Mend]:
    """Those that a package declares, in their order."""
    name = f"{package}.mends"
    return [each for each in vars(import_module(name)).values() if isinstance(each, Mend)] if find_spec(name) else []
