"""Firing a rule: for whom, whether, with what dice, and with which outcome."""

from letopis.engine.rulings import Clause
from letopis.missions.declared import effects
from letopis.missions.declared.counting import Counting
from letopis.missions.declared.effects import Due
from letopis.missions.declared.events import SumsAdded
from letopis.missions.declared.format import grammar
from letopis.missions.declared.format.rules import DeclaredRule
from letopis.missions.declared.play import DeclaredReferee, DeclaredState, entry, players, spokesman

KEEP, AGAIN = "keep_roll", "roll_again"


def fire(referee: DeclaredReferee, index: int, actors: tuple[str, ...], this: str | None = None) -> list[Due]:
    """Fire a rule at a moment that is these seats', or nobody's. Returns what it did."""
    rule = referee.setup.definition.rules[index]
    counting, due, fired = Counting(referee, str(rule.clause), this), [], []
    for seat in _audience(referee.state, rule, actors):
        if rule.once and referee.play.ledger.of(rule.once, seat).get(entry(seat, "fired", index)):
            continue
        if _is_capped(counting, index, seat) or not counting.find(rule.conditions, seat):
            continue
        if (outcomes := _outcomes(counting, index, seat)) is not None:
            due += outcomes
            fired += list(referee.state.score) if rule.whom == "table" else [seat]
        if rule.whom == "table" and (fired or rule.roll):
            break
    if fired:
        referee.emit(SumsAdded({entry(seat, "fired", index): 1 for seat in fired}))
    for each in due:
        effects.carry_out(counting, index, each)
    return due


def _audience(state: DeclaredState, rule: DeclaredRule, actors: tuple[str, ...]) -> list[str]:
    seats = players(state)
    if rule.whom == "table":
        return sorted(seats, key=lambda seat: seat != spokesman(state))
    if rule.whom == "everyone":
        return seats
    if rule.whom == "rivals":
        return [seat for seat in seats if seat not in actors]
    return [seat for seat in seats if seat in (actors or seats) and rule.whom in ("player", state.play.roles.get(seat))]


def _is_capped(counting: Counting, index: int, seat: str) -> bool:
    """Whether the rule could only pay points that the seat has no room for, so that nothing need be asked."""
    rule = counting.definition.rules[index]
    if not (rule.at_most or counting.definition.caps) or rule.roll or rule.whom == "table":
        return False
    for each in rule.outcomes:
        gains = isinstance(each.points, int) and each.points >= 0 and _is_never_negative(counting, each.for_each)
        if each.given and not (each.given == ["points"] and gains and each.to in (None, "player")):
            return False
    room = effects.room_for(counting, index, seat)
    if room is None or room.left:
        return False
    counting.referee.rule(Clause(room.clause, "at_limit"), seat=seat, most=room.limit, period=f"period.{room.period}")
    return True


def _is_never_negative(counting: Counting, amount: int | str | None) -> bool:
    count = counting.definition.counts.get(str(amount))
    return amount is None or (count is not None and count.scored is None and not count.amounts)


def _outcomes(counting: Counting, index: int, seat: str) -> list[Due] | None:
    """What a rule whose conditions hold comes to. None if it has tiers, and none of them holds."""
    rule = counting.definition.rules[index]
    rows = []
    if rule.roll is not None:
        counting.roll = _roll(counting, rule, seat)
        count, sides = grammar.dice(rule.roll)
        rows = [at for at, row in enumerate(rule.results) if counting.roll in grammar.faces(row.on, count * sides)]
    tiers = [
        effects.work_out(counting, tier, f"{index}.{1 + len(rule.results) + at}", seat)
        for at, tier in enumerate(rule.tiers)
        if counting.find(tier.conditions, seat)
    ]
    if rule.tiers and not tiers and not (rule.given or rows):
        return None
    due = [
        effects.work_out(counting, rule.outcomes[at], f"{index}.{at}", seat) for at in (0, *(1 + row for row in rows))
    ]
    return [*due, max(tiers, key=lambda tier: tier.points)] if tiers else due


def _roll(counting: Counting, rule: DeclaredRule, seat: str) -> int:
    referee, (count, sides) = counting.referee, grammar.dice(str(rule.roll))

    def throw(code: str) -> int:
        total = sum(referee.roll(Clause(counting.clause, code), seat, count, sides=sides))
        referee.rule(Clause(counting.clause, "rolled"), seat=seat, total=total if count > 1 else None)
        return total

    counting.roll = total = throw("rolled")
    for each in (players(referee.state) if rule.whom == "table" else [seat]) if rule.reroll_if else ():
        offer = Clause(counting.clause, "reroll")
        if counting.find(rule.reroll_if, each) and referee.choose(offer, each, (KEEP, AGAIN), total=total) == AGAIN:
            referee.rule(offer, seat=each)
            return throw("rolled_again")
    return total
