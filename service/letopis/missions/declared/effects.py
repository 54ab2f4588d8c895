"""Carrying out what a rule does. Its amounts and places are all worked out before anything changes."""

from typing import NamedTuple

from letopis.engine.rulings import Clause, Fact, Measurement
from letopis.missions.declared import cards, choices, clauses, forces, markers
from letopis.missions.declared.counting import Counting
from letopis.missions.declared.events import SumsAdded, TableSeen, TallyChanged
from letopis.missions.declared.format.basics import MAX_DRAW, bounded
from letopis.missions.declared.format.rules import OF_CARDS, DeclaredPick, Effects
from letopis.missions.declared.play import DeclaredReferee, entry, players, rivals


class Picking(NamedTuple):
    """A verb for places, with the places that it may fall on."""

    verb: str
    mark: str
    pick: DeclaredPick
    among: list[str]
    how_many: int | None


class Due(NamedTuple):
    """The effects of one outcome of a rule for one seat, with their amounts. `code` names the outcome's texts."""

    effects: Effects
    code: str
    seat: str
    each: int
    times: int | None
    set: dict[str, int]
    add: dict[str, int]
    draw: dict[str, int]
    pickings: list[Picking]

    @property
    def points(self) -> int:
        return bounded(self.each * (1 if self.times is None else self.times))


class Room(NamedTuple):
    """How many more points a limit lets a seat have."""

    left: int
    limit: int
    period: str
    clause: str


def work_out(counting: Counting, effects: Effects, code: str, seat: str) -> Due:
    def picking(verb: str, mark: str, pick: DeclaredPick) -> Picking:
        usual = None if pick.by == "order" else 1
        how_many = usual if pick.how_many is None else max(0, counting.amount(pick.how_many, seat))
        among = list(pick.among) if verb in OF_CARDS else counting.picked(pick.among, seat)
        return Picking(verb, mark, pick, among, how_many)

    each = counting.amount(effects.points or 0, seat)
    times = None if effects.for_each is None else counting.amount(effects.for_each, seat)
    new, added, drawn = (
        {name: counting.amount(amount, seat) for name, amount in amounts.items()}
        for amounts in (effects.set, effects.add, effects.draw)
    )
    picks = [*effects.picks(), *((verb, "", pick) for verb, pick in effects.card_picks())]
    return Due(effects, code, seat, each, times, new, added, drawn, [picking(*pick) for pick in picks])


def receivers(referee: DeclaredReferee, index: int, effects: Effects, seat: str) -> list[str]:
    to = effects.to or ("everyone" if referee.setup.definition.rules[index].whom == "table" else "player")
    return {"player": [seat], "rivals": rivals(referee.state, seat), "everyone": players(referee.state)}[to]


def room_for(counting: Counting, index: int, seat: str) -> Room | None:
    """The tightest of the limits on a rule's points."""
    definition, ledger = counting.definition, counting.referee.play.ledger
    rule = definition.rules[index]
    limits = [(rule.at_most, [entry(seat, "rule", index)], str(rule.clause))] if rule.at_most else []
    limits += [
        (cap.at_most, [entry(seat, "clause", each) for each in set(cap.of or [""])], cap.clause or clauses.LIMITS)
        for cap in definition.caps
        if not cap.of or rule.clause in cap.of
    ]
    rooms = []
    for at_most, keys, clause in limits:
        for period, amount in at_most.by_period():
            limit, sums = counting.amount(amount, seat), {} if period == "each_time" else ledger.of(period, seat)
            rooms.append(Room(max(0, limit - sum(sums.get(key, 0) for key in keys)), limit, period, clause))
    return min(rooms, key=lambda room: room.left, default=None)


def carry_out(counting: Counting, index: int, due: Due) -> None:
    """Everything but the ending of the game, which is for all the rule's seats together."""
    referee, effects, clause = counting.referee, due.effects, counting.clause
    seats = receivers(referee, index, effects, due.seat)
    for seat in seats if effects.points is not None else ():
        _pay(counting, index, due, seat)
    _keep_tallies(referee, clause, due, seats)
    for picking in due.pickings:
        if picking.verb not in OF_CARDS:
            _change_places(counting, due.seat, picking)
    for seat in seats:
        _give_up_cards(counting, due, "discard", seat)
    for seat in seats:
        for deck, number in due.draw.items():
            cards.draw(referee, clause, deck, seat, min(number, MAX_DRAW))
        _give_up_cards(counting, due, "shuffle_back", seat)
        for name in effects.choose:
            choices.make(referee, clause, name, seat)
        for name in effects.reveal:
            choices.shown(referee, clause, name, seat)
        for unit in list(referee.play.units.values()) if effects.arrive else ():
            if unit.seat == seat and unit.where == "reserve":
                forces.arrive(referee, unit)
    if effects.say is not None:
        for_all = counting.definition.rules[index].whom == "table"
        referee.instruct(Clause(clause, "said"), f"say.{due.code}", seat=None if for_all else due.seat)
        referee.emit(TableSeen())


def _give_up_cards(counting: Counting, due: Due, verb: str, seat: str) -> None:
    referee, clause = counting.referee, counting.clause
    for picking in (each for each in due.pickings if each.verb == verb):
        for card in _pick(referee, clause, seat, picking, cards.held(referee.state, seat, picking.among)):
            cards.give_up(referee, clause, seat, card, to_the_deck=verb == "shuffle_back")


def _pay(counting: Counting, index: int, due: Due, seat: str) -> None:
    referee, points = counting.referee, due.points
    if points > 0 and (room := room_for(counting, index, seat)) and points > room.left:
        evidence = Measurement("at_most", float(room.left), False, "computed", float(points), "count")
        cut: dict[str, Fact] = {"most": room.limit, "period": f"period.{room.period}"}
        referee.record(Clause(room.clause, "capped"), "applied", (), cut, (evidence,), seat=seat)
        if not (points := room.left):
            return
    points = bounded(referee.state.score[seat] + points) - referee.state.score[seat]
    facts: dict[str, Fact] = {}
    if due.times is not None:
        facts = {"each": due.each, "times": due.times, "what": f"amount {due.effects.for_each}"}
    if not points:
        referee.rule(Clause(counting.clause, "no_points"), seat=seat, **facts)
        return
    referee.award(Clause(counting.clause, "scored"), seat, points, **facts)
    keys = (entry(seat, "rule", index), entry(seat, "clause", counting.clause), entry(seat, "clause"))
    referee.emit(SumsAdded(dict.fromkeys(keys, points)))


def _keep_tallies(referee: DeclaredReferee, clause: str, due: Due, seats: list[str]) -> None:
    tallies, everyone = referee.setup.definition.tallies, list(referee.state.score)

    def write(name: str, seat: str | None, value: int) -> None:
        referee.rule(Clause(clause, "tally"), f"name.{name}", seat=seat, now=value)
        referee.emit(TallyChanged(name, dict.fromkeys([seat] if seat else everyone, value)))

    for name in due.effects.reset:
        write(name, None, tallies[name].start)
    for amounts, adding in ((due.set, False), (due.add, True)):
        for name, amount in amounts.items():
            for seat in [None] if tallies[name].shared else seats:
                before = referee.play.tallies[name][seat or due.seat]
                write(name, seat, bounded(before + amount) if adding else amount)


def _change_places(counting: Counting, seat: str, picking: Picking) -> None:
    referee, clause, verb = counting.referee, counting.clause, picking.verb
    places = _pick(referee, clause, seat, picking, [each for each in picking.among if _suits(referee, verb, each)])
    if verb == "give":
        for place in places:
            markers.give(referee, clause, place, seat, lambda marker: carrying_limit(counting, marker, seat))
        return
    mark = picking.mark and counting.definition.marks[picking.mark]
    owner = seat if verb == "take" or (mark and not mark.shared) else None
    if places:
        referee.rule(Clause(clause, verb), *places, seat=owner, mark=f"mark.{picking.mark}" if mark else None)
    if mark:
        name = f"{picking.mark}:{owner}" if owner else picking.mark
        for place in referee.play.places if verb == "single_out" else places:
            markers.set_mark(referee, place, name, verb != "unmark" and place in places)
        return
    for place in places:
        if verb in ("put", "remove"):
            (markers.put if verb == "put" else markers.remove)(referee, place)
        elif referee.play.places[place].carried_by is not None:
            markers.drop(referee, place)
        else:
            markers.change(referee, place, holder=owner)


def carrying_limit(counting: Counting, marker: str, seat: str) -> int | None:
    carry = counting.definition.rule_of(marker).carry
    return None if carry is None or carry.at_most is None else counting.amount(carry.at_most, seat)


def _suits(referee: DeclaredReferee, verb: str, place: str) -> bool:
    now, group = referee.play.places[place], referee.setup.definition.rule_of(place)
    match verb:
        case "put":
            return not now.in_play
        case "give":
            return group.carry is not None and place in group.markers and now.carried_by is None
        case "take":
            return now.is_free
        case "release":
            return markers.is_on_the_table(referee.state, place)
    return now.in_play


def _pick(referee: DeclaredReferee, clause: str, seat: str, picking: Picking, among: list[str]) -> list[str]:
    pick, number = picking.pick, len(among) if picking.how_many is None else min(picking.how_many, len(among))
    subjects = (f"verb.{picking.verb}", seat)
    facts: dict[str, Fact] = {"mark": f"mark.{picking.mark}"} if picking.mark else {}
    if pick.by == "choice" and number:
        least = 0 if pick.optional else number
        return referee.choose_some(Clause(clause, "picked"), seat, among, least, number, *subjects, **facts)
    if pick.by == "order" or number == len(among):
        return among[:number]
    left, found = list(among), []
    for _ in range(number):
        rolled = Clause(clause, "picked_by_dice")
        [face] = referee.roll(rolled, seat, 1, *subjects, f"D{len(left)}", sides=len(left), among=tuple(left), **facts)
        referee.rule(rolled, left[face - 1], seat=seat)
        found.append(left.pop(face - 1))
    return found
