"""A length as a rule hands it over, and how it compares with a limit."""

from letopis.engine.geometry import Interval, Span, rounded, thousandths
from letopis.engine.rulings import Measurement, Origin, Relation, compare

Length = Span | Interval | float | None
"""Measured on the board, bounded by the log, worked out, or unknown."""


def measure(
    length: Length,
    relation: Relation,
    limit: float,
    tolerance: float,
    stated: float | None = None,
    *,
    subject: str | None = None,
    unknown: Origin = "attested",
) -> Measurement:
    """A length against its limit: by the board, by the `stated` figure, by the log, or on trust."""
    limit = round(float(limit), 3)
    if isinstance(length, Interval):
        if stated is None and (sure := judge(length, relation, limit, tolerance)) is not None:
            return Measurement(relation, limit, sure, "computed", tolerance=tolerance, subject=subject)
        length = None
    known = stated if length is None else length
    value = None if known is None else figure(known)
    holds = value is None or compare(value, relation, limit, tolerance)
    line = (rounded(length.start), rounded(length.end)) if isinstance(length, Span) else None
    origin: Origin = unknown if length is None else "measured"
    return Measurement(relation, limit, holds, origin, value, "inches", tolerance, subject, line)


def judge(length: Length, relation: Relation, limit: float, tolerance: float) -> bool | None:
    """Whether a length keeps to a limit, if what is known of it settles that."""
    if not isinstance(length, Interval):
        return None if length is None else compare(figure(length), relation, limit, tolerance)
    nearest = min(max(limit, length.least), length.most)
    verdicts = {compare(figure(value), relation, limit, tolerance) for value in (*length, nearest)}
    return verdicts.pop() if len(verdicts) == 1 else None


def figure(length: Span | float) -> float:
    """In inches, as a ruling stores it."""
    return thousandths(length.length if isinstance(length, Span) else float(length))
