"""A bound on the work of one action, found without playing.

One action can pass every moment of the clock once, so the bound adds up every rule at each of its moments. A unit of
work is about one term of an amount for one seat. Looking at a place costs far more, since every model may be measured
against it. Dice cost more as they pile up, since a step runs again after each.
"""

from collections.abc import Iterable, Sequence

from letopis.missions.declared.format import grammar
from letopis.missions.declared.format.basics import MAX_DRAW, Amount
from letopis.missions.declared.format.definition import Definition
from letopis.missions.declared.format.needs import groups_in, names_in, surveys
from letopis.missions.declared.format.rules import DeclaredRule, Effects

FINDING = 3
LOOK = 40
CORNER = 10
MUSTER = 20
"""Going through every unit of every roster."""


def work_of(definition: Definition) -> int:
    meter, victory = _Meter(definition), definition.victory
    # One death can drop every marker that there is.
    repeats = {"drop": max(1, sum(len(group.markers) for group in definition.places.values() if group.carry))}
    work = sum(meter.rule(rule) * repeats.get(moment, 1) for rule in definition.rules for moment in set(rule.when))
    work += sum(meter.looks(groups) * repeats.get(moment, 1) for moment, groups in surveys(definition).items())
    bars = (grade.least for grade in victory.grades.values())
    work += meter.reading([*victory.order, victory.margin, victory.graded_by, *bars])
    # Offers try each condition for each place.
    terms = [each for group in definition.places.values() for each in (group.claim, group.carry) if each]
    offering = sum(meter.reading([], each.conditions) for each in (*terms, *definition.reports.values()))
    work += meter.reading([], definition.exit.conditions) if definition.exit else 0
    return work + offering * max(1, len(definition.spots))


class _Meter:
    def __init__(self, definition: Definition) -> None:
        self._definition = definition
        self._seats = max(definition.players)
        self._uses: dict[str, set[str]] = {}
        self._costs: dict[str, int] = {}
        for name, count in definition.counts.items():
            self._uses[name] = {name, *self._used(names_in(count.amounts, count.tests))}
            listed = len(count.of) + self._size((*count.held, *count.carried, *count.places, *count.excepted))
            own = self._seats * (1 + listed + _written(count.amounts, count.conditions))
            own += self._seats**2 * _written([], count.against)
            own += MUSTER * bool(count.models or count.units)
            self._costs[name] = own + self.looks((*count.present, *count.at))

    def looks(self, selection: Iterable[str]) -> int:
        work = 0
        for group in groups_in(self._definition, selection).values():
            corners = sum(len(area.polygon) for area in group.areas.values())
            work += (LOOK * len(group.names) + CORNER * corners) * (3 if group.one_place_each else 1)
        return work

    def reading(self, amounts: list[Amount], conditions: Sequence[str] = (), also: Iterable[str] = ()) -> int:
        """The work of some amounts and conditions, with each count and each survey that they lead to once."""
        used = self._used([*names_in(amounts, conditions), *also])
        surveyed = self.looks(each for name in used for each in self._definition.counts[name].held)
        return self._seats * _written(amounts, conditions) + surveyed + sum(self._costs[name] for name in used)

    def rule(self, rule: DeclaredRule) -> int:
        picks = [pick for each in rule.outcomes for _, _, pick in each.picks()]
        limits = [rule.at_most, *(cap.at_most for cap in self._definition.caps)]
        amounts = [amount for each in limits if each for _, amount in each.by_period()]
        amounts += [pick.how_many for pick in picks if pick.how_many is not None]
        for each in rule.outcomes:
            own = (each.points, each.for_each, *each.set.values(), *each.add.values(), *each.draw.values())
            amounts += [amount for amount in own if amount is not None]
        conditions = [*rule.conditions, *rule.reroll_if, *(each for tier in rule.tiers for each in tier.conditions)]
        reading = self.reading(amounts, conditions, (grammar.counted(name)[1] for pick in picks for name in pick.among))
        # Of the rows of a table only one happens, and of the tiers likewise.
        parts = ([rule], rule.results, rule.tiers)
        dice = bool(rule.roll) + sum(max(map(self._dice, part), default=0) for part in parts)
        changes = sum(max(map(self._changes, part), default=0) for part in parts)
        return (reading + self._seats * (FINDING + changes)) * (1 + self._seats * dice // 4)

    def _size(self, selection: Iterable[str]) -> int:
        return sum(len(group.names) for group in groups_in(self._definition, selection).values())

    def _receivers(self, effects: Effects) -> int:
        return 1 if effects.to in (None, "player") else self._seats

    def _dice(self, effects: Effects) -> int:
        decks = self._definition.decks
        dice = sum(_at_most(number, min(MAX_DRAW, len(decks[deck].cards))) for deck, number in effects.draw.items())
        picks = [(pick, self._size(pick.among)) for _, _, pick in effects.picks()]
        picks += [(pick, sum(len(deck.cards) for deck in decks.values())) for _, pick in effects.card_picks()]
        dice += sum(_at_most(pick.how_many or 1, most) for pick, most in picks if pick.by == "dice")
        return dice * self._receivers(effects)

    def _changes(self, effects: Effects) -> int:
        told = sum(map(len, (effects.given, effects.set, effects.add, effects.reset, effects.choose)))
        places = sum(self._size(pick.among) for _, _, pick in effects.picks())
        return FINDING * (told * self._receivers(effects) + self._dice(effects)) + places

    def _used(self, names: Iterable[str]) -> set[str]:
        return {used for name in names for used in self._uses.get(name, ())}


def _at_most(amount: Amount, most: int) -> int:
    return most if isinstance(amount, str) else max(0, min(amount, most))


def _written(amounts: Iterable[Amount], conditions: Iterable[str]) -> int:
    sides = (FINDING + len(each.left) + len(each.right) for each in map(grammar.comparison, conditions))
    return sum(len(grammar.terms(each)) for each in amounts) + sum(sides)
