"""A tournament's history in words: who changed what, when, and from what.

Each type of entry has a function under `@tell.register`, in a module of this package. It gets the event and the
`Moment`, and yields a headline and then any particulars. A test fails for a type of entry that has none.
"""

from letopis.tournament.chronicle import day, pack, people, rounds, settings
from letopis.tournament.chronicle.telling import Judges, Passage, passages, tell

__all__ = ["Judges", "Passage", "day", "pack", "passages", "people", "rounds", "settings", "tell"]
