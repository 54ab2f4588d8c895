"""Who has won: the order of merit, the margin, the tiebreaks and the grade."""

from collections import Counter

from msgspec.structs import replace

from letopis.engine.mission import places
from letopis.engine.officials import final_placing
from letopis.engine.rulings import Clause, Fact, Measurement, Verdict
from letopis.missions.declared import clauses
from letopis.missions.declared.counting import Counting
from letopis.missions.declared.events import ResultReckoned
from letopis.missions.declared.play import DeclaredReferee, DeclaredState, Reckoning, players


def placing(state: DeclaredState) -> dict[str, int]:
    """By what has been reckoned, but always with the score as it now stands, which a judge may have changed."""
    reckoning, ending = state.play.reckoning, state.play.ending
    merit: dict[str, tuple[int, ...]] = {seat: (ending.decided.get(seat, 0) if ending else 0,) for seat in state.score}
    for index, amount in enumerate(state.setup.definition.victory.order):
        found = state.score if amount == "score" else dict(*reckoning.measures[index : index + 1])
        values = {seat: found.get(seat, 0) for seat in merit}
        if index == 0:
            top = max(values[seat] for seat in players(state))
            values = {seat: top if top - value < reckoning.margin else value for seat, value in values.items()}
        merit = {seat: (*merit[seat], values[seat]) for seat in merit}
    return final_placing(state, places(merit))


def reckon(referee: DeclaredReferee) -> None:
    """Work out each step of the order for as long as there is a tie to break, and then the grade."""
    victory = referee.setup.definition.victory
    counting, seats = Counting(referee, victory.clause or clauses.RESULT), players(referee.state)
    ending = referee.play.ending
    merit: dict[str, tuple[int, ...]] = {seat: (ending.decided.get(seat, 0) if ending else 0,) for seat in seats}
    reckoning = Reckoning(margin=max(1, counting.amount(victory.margin, seats[0])))
    referee.emit(ResultReckoned(reckoning))
    for index, amount in enumerate(victory.order):
        level = Counter(merit.values())
        if not (tied := [seat for seat in seats if level[merit[seat]] > 1]):
            break
        values = {seat: counting.amount(amount, seat) for seat in tied}
        needed = reckoning.margin if index == 0 else 1
        _compare(counting, "tiebreak" if index else "margin", amount, values, needed)
        top = max(values.values())
        merit |= {seat: (*merit[seat], top if top - value < needed else value) for seat, value in values.items()}
        reckoning = replace(reckoning, measures=(*reckoning.measures, values))
        referee.emit(ResultReckoned(reckoning))
    first = [seat for seat, place in placing(referee.state).items() if place == 1]
    if len(first) == 1 and victory.grades:
        _grade(counting, first[0])


def grade_of(state: DeclaredState) -> str | None:
    """The winner's grade, unless a judge has changed the score that earned it."""
    reckoning = state.play.reckoning
    return reckoning.grade if state.outcome and state.outcome.winner and reckoning.score == state.score else None


def _compare(counting: Counting, code: str, amount: int | str, values: dict[str, int], needed: int) -> None:
    first, second, *_ = sorted(values, key=lambda seat: -values[seat])
    lead = values[first] - values[second]
    evidence = Measurement("at_least", float(needed), lead >= needed, "computed", float(lead), "count")
    facts: dict[str, Fact] = {"what": f"amount {amount}", "left": values[first], "right": values[second]}
    verdict: Verdict = "met" if evidence.holds else "not_met"
    counting.referee.record(Clause(counting.clause, code), verdict, (), facts, (evidence,), seat=first)


def _grade(counting: Counting, winner: str) -> None:
    referee, victory = counting.referee, counting.definition.victory
    value = counting.amount(victory.graded_by, winner)
    bars = {name: counting.amount(grade.least, winner) for name, grade in victory.grades.items()}
    if earned := [name for name, least in bars.items() if value >= least]:
        name = max(earned, key=bars.__getitem__)
        evidence = Measurement("at_least", float(bars[name]), True, "computed", float(value), "count")
        facts: dict[str, Fact] = {"grade": f"grade.{name}", "what": f"amount {victory.graded_by}"}
        referee.record(Clause(counting.clause, "graded"), "applied", (), facts, (evidence,), seat=winner)
        referee.emit(ResultReckoned(replace(referee.play.reckoning, grade=name, score=referee.state.score)))
