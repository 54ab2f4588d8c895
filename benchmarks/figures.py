"""What a benchmark finds, and the table in which it is printed."""

from collections.abc import Iterable
from typing import NamedTuple


class Figure(NamedTuple):
    """One row of the table. `holds` is None for a figure that has no target."""

    work: str
    measured: str
    target: str = ""
    holds: bool | None = None
    baseline: str = ""
    ratio: str = ""


def under(work: str, value: float, limit: float, unit: str) -> Figure:
    return Figure(work, quantity(value, unit), f"under {limit:g} {unit}", value < limit)


def compared(work: str, value: float, baseline: float, unit: str, whose: str) -> Figure:
    beside = f"{quantity(baseline, unit)} {whose}"
    return Figure(work, quantity(value, unit), baseline=beside, ratio=f"{value / baseline:.2f}")


def at_least(times: float, work: str, rate: float, baseline: float, unit: str, whose: str) -> Figure:
    figure = compared(work, rate, baseline, unit, whose)
    return figure._replace(target=f"at least {times:g}", holds=rate >= times * baseline)


def at_most(times: float, work: str, cost: float, baseline: float, unit: str, whose: str) -> Figure:
    figure = compared(work, cost, baseline, unit, whose)
    return figure._replace(target=f"at most {times:g}", holds=cost <= times * baseline)


def faster(times: float, work: str, cost: float, baseline: float, unit: str, whose: str) -> Figure:
    """The ratio is the baseline's cost over ours."""
    figure = compared(work, cost, baseline, unit, whose)._replace(ratio=f"{baseline / cost:.2f} times as fast")
    return figure._replace(target=f"at least {times:g}", holds=baseline >= times * cost)


def quantity(value: float, unit: str) -> str:
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f} {unit}"


def table(figures: Iterable[Figure]) -> str:
    """In Markdown, as docs/performance.md has it."""
    rows = [("Work", "Letopis", "Baseline", "Ratio", "Target", "Holds"), ("---",) * 6]
    for figure in figures:
        verdict = {True: "yes", False: "**no**", None: ""}[figure.holds]
        rows.append((figure.work, figure.measured, figure.baseline, figure.ratio, figure.target, verdict))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
