"""A bound on the work of one action, found without playing.

One action can pass every moment of the clock once, so the bound adds up every rule at each of its moments, for each
seat. A unit of work is about one term of an amount. Looking at a place costs more, since every model may be measured
against it, and dice cost more as they pile up, since a step runs again after each.
"""

from collections.abc import Iterable

from letopis.missions.declared.format import grammar
from letopis.missions.declared.format.basics import MAX_DRAW, Amount
from letopis.missions.declared.format.counts import DeclaredCount
from letopis.missions.declared.format.definition import Definition
from letopis.missions.declared.format.needs import groups_in, names_in, surveys
from letopis.missions.declared.format.rules import DeclaredLimits, DeclaredRule, Effects

FINDING = 3
MEASURING = 10


def work_of(definition: Definition) -> int:
    meter = _Meter(definition)
    carriable = sum(len(group.markers) for group in definition.places.values() if group.carry)
    # One death can drop every marker that there is.
    repeats = {"drop": max(1, carriable)}
    rules = sum(
        meter.rule(rule) * sum(repeats.get(moment, 1) for moment in set(rule.when)) for rule in definition.rules
    )
    kept = sum(
        MEASURING * meter.size(groups) * repeats.get(moment, 1) for moment, groups in surveys(definition).items()
    )
    victory = definition.victory
    deciding = meter.reading(
        [*victory.order, victory.margin, victory.graded_by, *(each.least for each in victory.grades.values())]
    )
    terms = [each for group in definition.places.values() for each in (group.claim, group.carry) if each]
    offering = sum(meter.reading([], each.conditions) for each in (*terms, *definition.reports.values()))
    return max(definition.players) * (rules + kept + deciding + offering * max(1, len(definition.spots)))


class _Meter:
    def __init__(self, definition: Definition) -> None:
        self._definition = definition
        self._uses: dict[str, set[str]] = {}
        self._costs: dict[str, int] = {}
        for name, count in definition.counts.items():
            self._uses[name] = {name, *self._used(names_in(count.amounts, count.conditions))}
            self._costs[name] = _written(count.amounts, count.conditions) + self._looking(count)

    def size(self, selection: Iterable[str]) -> int:
        groups = (self._definition.places[name] for name in groups_in(self._definition, selection))
        return sum(len(group.markers) + len(group.areas) for group in groups)

    def reading(self, amounts: list[Amount], conditions: Iterable[str] = (), also: Iterable[str] = ()) -> int:
        """The work of some amounts and conditions, with each count that they lead to once."""
        conditions = list(conditions)
        used = self._used([*names_in(amounts, conditions), *also])
        return _written(amounts, conditions) + sum(self._costs[name] for name in used)

    def rule(self, rule: DeclaredRule) -> int:
        seats = max(self._definition.players)
        picks = [pick for each in rule.outcomes for _, _, pick in each.picks()]
        limits: list[DeclaredLimits] = [cap.at_most for cap in self._definition.caps]
        amounts = [amount for each in (*limits, rule.at_most) if each for _, amount in each.by_period()]
        amounts += [pick.how_many for pick in picks if pick.how_many is not None]
        for each in rule.outcomes:
            own = (each.points, each.for_each, *each.set.values(), *each.add.values(), *each.draw.values())
            amounts += [amount for amount in own if amount is not None]
        conditions = [*rule.conditions, *rule.reroll_if, *(each for tier in rule.tiers for each in tier.conditions)]
        reading = self.reading(amounts, conditions, (name for pick in picks for name in pick.among))
        # Of the rows of a table only one happens, and of the tiers likewise.
        parts = ([rule], rule.results, rule.tiers)
        dice = 2 * bool(rule.roll) + sum(max((self._dice(each, seats) for each in part), default=0) for part in parts)
        changes = sum(max((self._changes(each, seats) for each in part), default=0) for part in parts)
        return (FINDING + reading + changes) * (1 + seats * dice // 8)

    def _dice(self, effects: Effects, seats: int) -> int:
        drawn = sum(min(n, MAX_DRAW) if isinstance(n, int) else MAX_DRAW for n in effects.draw.values() if n)
        rolled = [(pick, self.size(pick.among)) for _, _, pick in effects.picks() if pick.by == "dice"]
        if effects.discard and effects.discard.by == "dice":
            rolled.append((effects.discard, sum(len(deck.cards) for deck in self._definition.decks.values())))
        picked = sum(most if isinstance(pick.how_many, str) else min(most, pick.how_many or 1) for pick, most in rolled)
        return (abs(drawn) + abs(picked)) * (1 if effects.to == "player" or effects.to is None else seats)

    def _changes(self, effects: Effects, seats: int) -> int:
        told = len(effects.given) + len(effects.set) + len(effects.add) + len(effects.reset) + len(effects.choose)
        places = sum(self.size(pick.among) for _, _, pick in effects.picks())
        return FINDING * (told * (1 if effects.to in (None, "player") else seats) + self._dice(effects, seats)) + places

    def _used(self, names: Iterable[str]) -> set[str]:
        return {used for name in names for used in self._uses.get(name, ())}

    def _looking(self, count: DeclaredCount) -> int:
        measured = self.size(count.held) + self.size(count.present) + self.size(count.at)
        return 1 + len(count.of) + MEASURING * measured + self.size((*count.carried, *count.places, *count.excepted))


def _written(amounts: Iterable[Amount], conditions: Iterable[str]) -> int:
    comparisons = map(grammar.comparison, conditions)
    return sum(len(grammar.terms(each)) for each in amounts) + sum(
        FINDING + len(c.left) + len(c.right) for c in comparisons
    )
