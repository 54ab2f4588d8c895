"""The rules for what players report of units, and for the mission's own reports."""

from collections.abc import Collection, Iterable

from letopis.engine import clauses as engine
from letopis.engine.actions import Action
from letopis.missions.declared import clauses, forces, ground, leaving, markers
from letopis.missions.declared.actions import (
    BringOn,
    LeaveTable,
    ReportEvent,
    ReportHarm,
    ReportKill,
    ReportLoss,
    SetStatus,
    UnitReport,
)
from letopis.missions.declared.clauses import cite
from letopis.missions.declared.counting import Counting
from letopis.missions.declared.events import SumsAdded
from letopis.missions.declared.forces import Troops
from letopis.missions.declared.format.needs import numbers_needed
from letopis.missions.declared.moments import happen
from letopis.missions.declared.play import DeclaredReferee, Force, entry, has_roster, rivals


def unit_named(referee: DeclaredReferee, name: str, *where: str) -> Force:
    """The unit with this id or with this living model, which must be in one of these whereabouts."""
    units = referee.play.units
    unit = units.get(name) or next((each for each in units.values() if name in each.models), None)
    if unit is None:
        raise referee.impossible(clauses.UNIT_IS_KNOWN, name)
    referee.insist(clauses.UNIT_IS_THERE, unit.where in where, unit.id, where=f"where.{unit.where}")
    return unit


def own_unit(referee: DeclaredReferee, seat: str, name: str, *where: str) -> Force:
    unit = unit_named(referee, name, *where)
    referee.insist(clauses.UNIT_IS_THE_SEATS, unit.seat == seat, unit.id)
    return unit


def report_kill(referee: DeclaredReferee, action: ReportKill) -> None:
    _destroy(referee, action, _enemy(referee, action), action.seat)


def report_loss(referee: DeclaredReferee, action: ReportLoss) -> None:
    troops, by = _own(referee, action, "table", "reserve"), action.by or _opponent(referee, action.seat)
    referee.insist(engine.SEAT_IS_IN_THE_GAME, by is None or by in referee.state.score, str(by))
    _destroy(referee, action, troops, None if by == action.seat else by)


def _destroy(referee: DeclaredReferee, action: ReportKill | ReportLoss, troops: Troops, by: str | None) -> None:
    if (unit := troops.unit) is None:
        _insist_on_numbers(referee, troops, not action.survives)
        forces.fall(referee, troops, by, action.models or 1, not action.survives)
        _aftermath(referee, troops, by, [])
        return
    named = unit.models if action.unit == unit.id else (str(action.unit),)
    number = action.models or len(named)
    referee.insist(clauses.UNIT_HAS_THE_MODELS, number <= len(named), str(action.unit), left=len(named))
    forces.fall(referee, troops, by, number, number == len(unit.models))
    # Damage is on one model at a time, and that is the first to die. A whole unit's health keeps it.
    health = referee.setup.definition.roster.health
    kept = unit.damage if health is None or ground.is_of_units(referee.state, health) else 0
    _aftermath(referee, troops, by, forces.take_away(referee, unit, named[-number:], kept))


def report_harm(referee: DeclaredReferee, action: ReportHarm) -> None:
    troops, health = _enemy(referee, action), referee.setup.definition.roster.health
    unit, dealt, dead, damage = troops.unit, action.damage, 0, 0
    if unit is not None:
        damage = unit.damage + dealt
        if health is not None and (full := ground.weight(referee.state, health, unit.numbers, len(unit.models))):
            dealt = min(dealt, full - unit.damage)
            each = full if ground.is_of_units(referee.state, health) else unit.numbers[health]
            dead, damage = (len(unit.models), 0) if damage >= full else divmod(damage, each)
    referee.rule(clauses.DAMAGE, seat=troops.owner, by=action.seat, damage=dealt, unit=unit.id if unit else None)
    forces.enter(referee, action.seat, "damage", troops, dealt, False, troops.owner)
    if unit is not None and dead:
        forces.fall(referee, troops, action.seat, dead, dead == len(unit.models))
        # The model that was named dies first.
        order = sorted(unit.models, key=lambda model: model == action.unit)
        dropped = forces.take_away(referee, unit, tuple(order[-dead:]), damage)
        _aftermath(referee, troops, action.seat, dropped, damaged=True)
        return
    if unit is not None:
        forces.change(referee, unit.id, damage=damage)
    happen(referee, {"damage": action.seat})


def _aftermath(
    referee: DeclaredReferee, troops: Troops, by: str | None, dropped: list[str], damaged: bool = False
) -> None:
    moments = {"loss": troops.owner} | ({"kill": by} if by else {}) | ({"damage": by} if damaged and by else {})
    happen(referee, moments)
    for marker in dropped:
        happen(referee, {"drop": troops.owner}, marker)


def leave_table(referee: DeclaredReferee, action: LeaveTable) -> None:
    troops = _own(referee, action, "table")
    leaving.check(referee, troops)
    referee.report(clauses.EXIT, *([troops.unit.id] if troops.unit else []))
    if troops.unit is None:
        _insist_on_numbers(referee, troops, True)
        if markers.carried(referee.state, action.seat):
            referee.plan(leaving.CarryOff(action.seat))
    else:
        forces.leave(referee, troops.unit)
    models = len(troops.unit.models) if troops.unit else action.models or 1
    forces.enter(referee, action.seat, "exits", troops, models, True)
    happen(referee, {"exit": action.seat})


def bring_on(referee: DeclaredReferee, action: BringOn) -> None:
    forces.arrive(referee, own_unit(referee, action.seat, action.unit, "reserve"))
    happen(referee, {"arrival": action.seat})


def set_status(referee: DeclaredReferee, action: SetStatus) -> None:
    definition, unit = referee.setup.definition, unit_named(referee, action.unit, "table", "reserve")
    _insist_on_words(referee, [action.status], definition.roster.statuses)
    on = action.status not in unit.tags if action.on is None else action.on
    tags = (*(tag for tag in unit.tags if tag != action.status), *([action.status] if on else []))
    referee.report(clauses.STATUS_GAINED if on else clauses.STATUS_LOST, unit.id, status=action.status)
    forces.change(referee, unit.id, tags=tags)
    for marker in markers.load_of(referee.state, unit.id):
        if not markers.can_carry(referee.state, referee.play.units[unit.id], marker, None):
            markers.drop(referee, marker)
            happen(referee, {"drop": unit.seat}, marker)


def report_event(referee: DeclaredReferee, action: ReportEvent) -> None:
    reports = referee.setup.definition.reports
    referee.insist(clauses.REPORT_IS_THE_MISSIONS, action.event in reports, action.event, known=tuple(reports))
    report = reports[action.event]
    referee.insist(clauses.NUMBER_IS_IN_RANGE, action.number <= report.up_to, most=report.up_to)
    among = [each for each in ground.select(referee.state, report.at, action.seat) if referee.play.places[each].in_play]
    if report.at or action.place:
        referee.insist(clauses.PLACE_CAN_BE_HANDLED, action.place in among, among=tuple(among))
    clause = cite(report, clauses.REPORTS, "reported")
    Counting(referee, clause.id, action.place).require(report.conditions, action.seat)
    facts = {"number": action.number} if report.up_to > 1 else {}
    referee.report(clause, f"report.{action.event}", *([action.place] if action.place else []), **facts)
    referee.emit(SumsAdded({entry(action.seat, "reported", action.event): action.number}))
    happen(referee, {action.event: action.seat}, action.place)


def unasked(referee: DeclaredReferee, action: Action) -> None:
    """The rule for an action that only ever answers a prompt."""
    raise referee.impossible(engine.SOMETHING_WAS_ASKED)


def _opponent(referee: DeclaredReferee, seat: str) -> str | None:
    others = rivals(referee.state, seat)
    return others[0] if len(others) == 1 else None


def _enemy(referee: DeclaredReferee, action: ReportKill | ReportHarm) -> Troops:
    if action.unit is not None:
        unit = unit_named(referee, action.unit, "table", "reserve")
        referee.insist(clauses.UNIT_IS_AN_ENEMY, unit.seat != action.seat, unit.id)
        return Troops(unit.seat, unit.tags, unit.numbers, unit)
    owner, others = action.owner or _opponent(referee, action.seat), rivals(referee.state, action.seat)
    referee.insist(clauses.OWNER_IS_KNOWN, owner in others, seats=tuple(others))
    return _described(referee, action, str(owner))


def _own(referee: DeclaredReferee, action: UnitReport, *where: str) -> Troops:
    if action.unit is None:
        return _described(referee, action, action.seat)
    unit = own_unit(referee, action.seat, action.unit, *where)
    return Troops(unit.seat, unit.tags, unit.numbers, unit)


def _described(referee: DeclaredReferee, action: UnitReport, owner: str) -> Troops:
    roster = referee.setup.definition.roster
    referee.insist(clauses.UNIT_IS_NAMED, not has_roster(referee.state, owner), owner=owner)
    _insist_on_words(referee, action.tags, roster.tags | roster.statuses)
    _insist_on_words(referee, action.numbers, roster.numbers)
    usual = {name: stat.default for name, stat in roster.numbers.items() if stat.default is not None}
    return Troops(owner, action.tags, usual | action.numbers)


def _insist_on_words(referee: DeclaredReferee, words: Iterable[str], known: Collection[str]) -> None:
    for word in words:
        referee.insist(clauses.WORD_IS_THE_MISSIONS, word in known, word, known=tuple(known))


def _insist_on_numbers(referee: DeclaredReferee, troops: Troops, whole: bool) -> None:
    """Troops that no roster lists must come with each number that the mission will add up of them."""
    for name in numbers_needed(referee.setup.definition):
        matters = whole or not ground.is_of_units(referee.state, name)
        referee.insist(clauses.NUMBER_IS_GIVEN, name in troops.numbers or not matters, f"measure.{name}")
