"""Citing a reading beside the clause that it explains."""

from letopis.engine.rulings import Clause
from letopis.missions.shards.play import ShardsReferee


def cite_reading(referee: ShardsReferee, reading: Clause, /, *subjects: str) -> None:
    """Add a reading to the refusal just made. A foul or a waiver is one ruling, under the clause alone."""
    if referee.rulings and referee.rulings[-1].verdict == "violated":
        referee.record(reading, "violated", subjects, {})
