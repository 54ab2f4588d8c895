"""What a seat may do now: only what the mission has a use for."""

from collections.abc import Iterator, Mapping

from letopis.engine.mission import Offer, offer
from letopis.engine.referee import Context
from letopis.engine.trial import Trial
from letopis.missions.declared import actions, clauses, clock, ground, handling, leaving, markers
from letopis.missions.declared.counting import Counting
from letopis.missions.declared.format.needs import listens_for, numbers_needed
from letopis.missions.declared.format.places import DeclaredExit, Handling
from letopis.missions.declared.play import DeclaredState, has_roster, rivals


def offers(state: DeclaredState, seat: str) -> list[Offer]:
    return [*_of_the_clock(state, seat), *_of_places(state, seat), *_of_units(state, seat)]


def _allows(state: DeclaredState, seat: str, conditions: tuple[str, ...], this: str | None) -> bool:
    return not conditions or Trial(state, Context(0), seat, 1).allows(
        lambda trial: Counting(trial, clauses.REPORTS, this).require(conditions, seat)
    )


def _of_the_clock(state: DeclaredState, seat: str) -> Iterator[Offer]:
    definition = state.setup.definition
    if clock.may_finish(state, seat):
        if state.phase != clock.phases(state)[-1]:
            yield offer(actions.FinishPhase)
        yield offer(actions.FinishTurn if definition.play == "turns" else actions.FinishRound)
    if definition.due["end of activation"]:
        yield offer(actions.FinishActivation)


def _of_places(state: DeclaredState, seat: str) -> Iterator[Offer]:
    units = state.play.on_table(seat)
    handlings: dict[type[actions.PlaceAction], Mapping[str, Handling]] = {
        actions.ClaimPlace: handling.claimable(state, seat),
        actions.TakeMarker: handling.takeable(state, seat),
    }
    for kind, places in handlings.items():
        able = {at: [unit.id for unit in units if terms.admits(unit.tags)] for at, terms in places.items()}
        open_ = [
            at
            for at, terms in places.items()
            if (able[at] or not has_roster(state, seat)) and _allows(state, seat, terms.conditions, at)
        ]
        if open_:
            yield offer(kind, place=open_, unit=list(dict.fromkeys(unit for at in open_ for unit in able[at])))
    if carried := markers.carried(state, seat):
        yield offer(actions.DropMarker, place=carried)
    for name, report in state.setup.definition.reports.items():
        among = [place for place in ground.select(state, report.at, seat) if state.play.places[place].in_play]
        among = [place for place in among if _allows(state, seat, report.conditions, place)]
        if among or (not report.at and _allows(state, seat, report.conditions, None)):
            uncounted: dict[str, list[str]] = {"number": []} if report.up_to == 1 else {}
            yield offer(actions.ReportEvent, event=[name], place=among, **uncounted)


def _of_units(state: DeclaredState, seat: str) -> Iterator[Offer]:
    definition, others = state.setup.definition, rivals(state, seat)
    wanted, roster = listens_for(definition), definition.roster
    living = [unit for unit in state.play.units.values() if unit.where in ("table", "reserve")]
    own, enemies = [unit for unit in living if unit.seat == seat], [unit.id for unit in living if unit.seat in others]
    unlisted = [other for other in others if not has_roster(state, other)]

    def described(needed: bool) -> dict[str, list[str]]:
        """An empty list says that a field is of no use here."""
        return {"tags": [*roster.tags, *roster.statuses] * needed, "numbers": numbers_needed(definition) * needed}

    theirs = {"unit": enemies, "owner": unlisted * (len(others) > 1), **described(bool(unlisted))}
    mine = described(not has_roster(state, seat))
    # A model of a roster stands on the board until its death is reported, whether or not kills score.
    if enemies or (unlisted and "kill" in wanted):
        yield offer(actions.ReportKill, **theirs)
    if own or (not has_roster(state, seat) and "kill" in wanted):
        yield offer(actions.ReportLoss, unit=[unit.id for unit in own], by=state.seats, **mine)
    if "damage" in wanted and (enemies or unlisted):
        yield offer(actions.ReportHarm, **theirs)
    terms = definition.exit or DeclaredExit()
    standing = [unit.id for unit in own if unit.where == "table" and terms.admits(unit.tags)]
    is_open = "exit" in wanted and (not terms.at or leaving.ways_out(state, seat, terms))
    if is_open and (standing or not has_roster(state, seat)) and _allows(state, seat, terms.conditions, None):
        yield offer(actions.LeaveTable, unit=standing, **mine)
    if waiting := [unit.id for unit in own if unit.where == "reserve"]:
        yield offer(actions.BringOn, unit=waiting)
    if roster.statuses and living:
        yield offer(actions.SetStatus, unit=[unit.id for unit in living], status=list(roster.statuses))
