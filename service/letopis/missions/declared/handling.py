"""The rules for claiming places, and for picking markers up and putting them down."""

from letopis.engine import clauses as engine
from letopis.engine.geometry import Shape, rounded
from letopis.engine.referee import Step
from letopis.engine.rulings import Relation
from letopis.missions.declared import clauses, ground, markers
from letopis.missions.declared.actions import ClaimPlace, DropMarker, PlaceAction, TakeMarker
from letopis.missions.declared.clauses import cite
from letopis.missions.declared.counting import Counting
from letopis.missions.declared.effects import carrying_limit
from letopis.missions.declared.format import grammar
from letopis.missions.declared.format.places import DeclaredClaim, Handling
from letopis.missions.declared.moments import happen
from letopis.missions.declared.play import DeclaredReferee, DeclaredState, Force, has_roster
from letopis.missions.declared.reports import own_unit


def claimable(state: DeclaredState, seat: str) -> dict[str, DeclaredClaim]:
    """The places that the seat could claim, each with its terms."""
    found = {}
    for place, now in state.play.places.items():
        group = state.setup.definition.rule_of(place)
        if group.held_by == "last claim" and now.is_free and now.holder != seat:
            found[place] = group.claim or DeclaredClaim()
    return found


def takeable(state: DeclaredState, seat: str) -> dict[str, Handling]:
    """The markers that lie free or, for a seat with a roster, that one of its units could hand over."""
    found: dict[str, Handling] = {}
    for place, now in state.play.places.items():
        group = state.setup.definition.rule_of(place)
        within_reach = now.carried_by is None or (now.carried_by == seat and now.carrier is not None)
        if group.carry and place in group.markers and within_reach and markers.is_on_the_table(state, place):
            found[place] = group.carry
    return found


def claim_place(referee: DeclaredReferee, action: ClaimPlace) -> None:
    among = claimable(referee.state, action.seat)
    referee.insist(clauses.PLACE_CAN_BE_HANDLED, action.place in among, among=tuple(among))
    _check(referee, action, among[action.place])
    referee.then(SettleClaim(action.seat, action.place))


class SettleClaim(Step, frozen=True, tag="settle_claim"):
    seat: str
    place: str

    def run(self, referee: DeclaredReferee) -> None:
        claim = claimable(referee.state, self.seat).get(self.place)
        if claim is None or self.seat in referee.state.withdrawn:
            return
        group = referee.setup.definition.rule_of(self.place)
        if claim.roll is not None:
            clause, (count, sides) = cite(group, clauses.HANDLING, "claim_roll"), grammar.dice(claim.roll)
            total = sum(referee.roll(clause, self.seat, count, self.place, self.seat, sides=sides))
            bounds: dict[Relation, int | str | None] = {"at_least": claim.at_least, "at_most": claim.at_most}
            for relation, bound in bounds.items():
                limit = None if bound is None else Counting(referee, clause.id, self.place).amount(bound, self.seat)
                if limit is not None and not referee.test(clause, total, relation, limit, self.place):
                    return
        referee.rule(cite(group, clauses.HANDLING, "take"), self.place, seat=self.seat)
        markers.change(referee, self.place, holder=self.seat)
        happen(referee, {"claim": self.seat}, self.place)


def take_marker(referee: DeclaredReferee, action: TakeMarker) -> None:
    state, seat, marker = referee.state, action.seat, action.place
    among = takeable(state, seat)
    referee.insist(clauses.PLACE_CAN_BE_HANDLED, marker in among, among=tuple(among))
    referee.insist(clauses.UNIT_IS_NAMED, action.unit is not None or not has_roster(state, seat), owner=seat)
    unit, group = _check(referee, action, among[marker]), referee.setup.definition.rule_of(marker)
    clause = cite(group, clauses.HANDLING, "load")
    if unit is not None:
        load = markers.load_of(state, unit.id)
        referee.insist(cite(group, clauses.HANDLING, "already"), marker not in load, marker, unit.id)
        if (limit := carrying_limit(Counting(referee, clause.id, marker), marker, seat)) is not None:
            number = 1 + sum(each in group.markers for each in load)
            referee.require_count(clause, number, "at_most", limit, "count", unit.id)
    referee.rule(cite(group, clauses.HANDLING, "given"), marker, seat=seat, carrier=action.unit)
    markers.pick_up(referee, marker, seat, unit)
    if state.play.places[marker].carried_by is None:
        happen(referee, {"pick up": seat}, marker)


def drop_marker(referee: DeclaredReferee, action: DropMarker) -> None:
    among = markers.carried(referee.state, action.seat)
    referee.insist(clauses.PLACE_CAN_BE_HANDLED, action.place in among, among=tuple(among))
    on_table = action.at is None or not referee.setup.table.overhang(Shape(action.at))
    referee.insist(engine.PIECE_STAYS_ON_THE_TABLE, on_table, action.place)
    markers.drop(referee, action.place, action.at and rounded(action.at))
    happen(referee, {"drop": action.seat}, action.place)


def _check(referee: DeclaredReferee, action: PlaceAction, terms: Handling) -> Force | None:
    """Rule on the time, the unit and the distance. What the log cannot see, the action attests."""
    group, place = referee.setup.definition.rule_of(action.place), action.place
    unit = None if action.unit is None else own_unit(referee, action.seat, action.unit, "table")
    Counting(referee, cite(group, clauses.HANDLING).id, place).require(terms.conditions, action.seat)
    units = [unit] if unit else referee.play.on_table(action.seat)
    able = [each for each in units if terms.admits(each.tags)]
    if terms.tags or (has_roster(referee.state, action.seat) and not able):
        known = bool(able) if has_roster(referee.state, action.seat) else None
        referee.require(cite(group, clauses.HANDLING, "able"), known, place, *([unit.id] if unit else []))
    nearest = ground.nearest(referee, (model for each in able for model in each.models), [place])
    reach, clause = ground.inches(referee.state, terms.within), cite(group, clauses.HANDLING, "reach")
    referee.require_length(clause, nearest, "at_most", reach, place, stated=action.distance)
    return unit
