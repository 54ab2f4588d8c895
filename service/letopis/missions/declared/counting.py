"""Working out amounts and conditions for a seat. Each comparison is one finding, with its two numbers as evidence."""

from collections.abc import Iterable, Sequence

from letopis.engine.rulings import Clause, Fact, Measurement, Origin, Relation, compare
from letopis.missions.declared import choices, control, ground, troops
from letopis.missions.declared.events import TableSeen
from letopis.missions.declared.format import grammar
from letopis.missions.declared.format.basics import Amount, bounded
from letopis.missions.declared.format.counts import OF_CASUALTIES, OF_PLACES, DeclaredCount
from letopis.missions.declared.format.grammar import Sign, Term
from letopis.missions.declared.format.needs import askable, names_in
from letopis.missions.declared.play import DeclaredReferee, Sighting, entry, players, rivals, spokesman

_RELATIONS: dict[Sign, Relation] = {
    ">": "more_than",
    ">=": "at_least",
    "=": "exactly",
    "!=": "more_than",
    "<=": "at_most",
    "<": "more_than",
}


class Counting:
    """Counts under one clause, at one instant: it works each count out once, so it must not outlive a change."""

    def __init__(self, referee: DeclaredReferee, clause: str, this: str | None = None) -> None:
        self.referee = referee
        self.definition = referee.setup.definition
        self.clause = clause
        self.this = this
        self.roll = 0
        """The total of the dice of the rule in hand."""
        self._counted: dict[tuple[str, str], Sighting] = {}
        self._origins: list[Origin] = []

    def amount(self, amount: Amount, seat: str) -> int:
        return amount if isinstance(amount, int) else self._sum(grammar.terms(amount), seat)

    def find(self, conditions: Sequence[str], seat: str) -> bool:
        """Whether all hold. What the log knows is tried first, so that nothing is asked in vain."""
        unsure = askable(self.definition)
        for condition in sorted(conditions, key=lambda each: not unsure.isdisjoint(names_in((), [each]))):
            evidence, facts = self._compare(condition, seat)
            clause = Clause(self.clause, "so" if grammar.comparison(condition).bare else "compared")
            self.referee.record(clause, "met" if evidence.holds else "not_met", (), facts, (evidence,), seat=seat)
            if not evidence.holds:
                return False
        return True

    def require(self, conditions: Sequence[str], seat: str) -> None:
        """Rule on the conditions under which an action is allowed."""
        for condition in conditions:
            evidence, facts = self._compare(condition, seat)
            clause = Clause(self.clause, "allowed_so" if grammar.comparison(condition).bare else "allowed")
            self.referee.record(clause, self.referee.verdict(clause, evidence.holds), (), facts, (evidence,))

    def picked(self, selection: Iterable[str], seat: str) -> list[str]:
        """The places that an effect names. A count of places stands for those that it counted."""
        found: list[str] = []
        for each in selection:
            of_rivals, name = grammar.counted(each)
            if (count := self.definition.counts.get(name)) and count.source in OF_PLACES:
                for whose in rivals(self.referee.state, seat) if of_rivals else [seat]:
                    found += self._places(count, whose) if self.find(count.conditions, whose) else []
            else:
                found += ground.select(self.referee.state, [each], seat, self.this)
        return list(dict.fromkeys(found))

    def _compare(self, condition: str, seat: str) -> tuple[Measurement, dict[str, Fact]]:
        written, start = grammar.comparison(condition), len(self._origins)
        left, right = self._sum(written.left, seat), self._sum(written.right, seat)
        # Evidence has no "less than", so that is the other side being more. To differ, the greater side is more.
        is_turned = written.sign == "<" or (written.sign == "!=" and left < right)
        value, limit = (right, left) if is_turned else (left, right)
        relation, origin = _RELATIONS[written.sign], troops.weakest(self._origins[start:])
        evidence = Measurement(
            relation, float(limit), compare(value, relation, limit, 0), origin, float(value), "count"
        )
        return evidence, {"condition": f"if {condition}", "left": left, "right": right}

    def _sum(self, terms: Sequence[Term], seat: str) -> int:
        return bounded(sum(term.times * (1 if term.name is None else self._whose(term, seat)) for term in terms))

    def _whose(self, term: Term, seat: str) -> int:
        state, name = self.referee.state, str(term.name)
        match term.whose:
            case None:
                return self._value(name, seat)
            case "rival" | "weakest":
                pick = max if term.whose == "rival" else min
                return pick(self._value(name, other) for other in rivals(state, seat))
            case "total":
                return sum(self._value(name, each) for each in players(state))
            case role:
                return sum(self._value(name, each) for each in players(state) if state.play.roles.get(each) == role)

    def _value(self, name: str, seat: str) -> int:
        state, play = self.referee.state, self.referee.play
        if count := self.definition.counts.get(name):
            if (name, seat) not in self._counted:
                start = len(self._origins)
                value = self._count(name, count, seat)
                self._counted[name, seat] = Sighting(value, troops.weakest(self._origins[start:]))
            return self._noted(self._counted[name, seat])
        if name in state.setup.house_rules:
            return int(state.setup.house_rules[name])
        if name in play.tallies:
            return play.tallies[name][seat]
        if name in self.definition.roles:
            return play.roles.get(seat) == name
        stem, _, member = name.partition(".")
        if stem in play.hands:
            held = play.hands[stem][seat].held
            return int(name in held) if member else len(held)
        if stem in play.choices:
            return int(name in choices.shown(self.referee, self.clause, stem, seat))
        return self._built_in(name, seat)

    def _built_in(self, name: str, seat: str) -> int:
        state = self.referee.state
        match name:
            case "score":
                return state.score[seat]
            case "lead":
                return state.score[seat] - max(state.score[other] for other in rivals(state, seat))
            case "round":
                return state.turn
            case "turn":
                return state.play.turns
            case "order":
                return 0 if seat not in (order := players(state)) else order.index(seat) + 1
            case "active":
                return int(state.active == seat)
            case "players":
                return len(players(state))
        assert name == "roll", "a definition is checked before it is played"
        return self._noted(Sighting(self.roll, "rolled"))

    def _noted(self, found: Sighting) -> int:
        self._origins.append(found.origin)
        return found.value

    def _count(self, name: str, count: DeclaredCount, seat: str) -> int:
        if not self.find(count.conditions, seat):
            return 0
        value = self._source(name, count, seat)
        if count.times is not None:
            value *= self.amount(count.times, seat)
        if count.divided_by is not None:
            value = divided(value, self.amount(count.divided_by, seat), str(count.rounded))
        if count.steps:
            value = sum(value >= self.amount(step, seat) for step in count.steps)
        if count.at_least is not None:
            value = max(value, self.amount(count.at_least, seat))
        if count.at_most is not None:
            value = min(value, self.amount(count.at_most, seat))
        return bounded(value)

    def _source(self, name: str, count: DeclaredCount, seat: str) -> int:
        referee, source = self.referee, count.source
        if count.value is not None:
            return self.amount(count.value, seat)
        if source in OF_PLACES:
            return len(self._places(count, seat))
        if source == "ask":
            return self._noted(self._ask(name, count, seat))
        if source in ("models", "units"):
            census = troops.Census(referee, self.clause, count, seat)
            where = self._in_play(count.at, seat, count.excepted)
            return self._noted(census.at(where) if count.at else census.anywhere())
        sums = referee.play.ledger.of(getattr(count, source), seat)
        if count.against:
            each = {other: sums.get(entry(seat, source, f"{count.troops}@{other}"), 0) for other in referee.state.score}
            return sum(part for other, part in each.items() if part and self.find(count.against, other))
        if source in OF_CASUALTIES:
            return sums.get(entry(seat, source, count.troops), 0)
        if source == "reported":
            return sum(sums.get(entry(seat, source, each), 0) for each in set(count.of or self.definition.reports))
        return sum(sums.get(entry(seat, "clause", each), 0) for each in set(count.of or [""]))

    def _in_play(self, selection: Sequence[str], seat: str, excepted: Sequence[str] = ()) -> list[str]:
        state = self.referee.state
        left_out = ground.select(state, excepted, seat, self.this)
        named = ground.select(state, selection, seat, self.this)
        return [place for place in named if state.play.places[place].in_play and place not in left_out]

    def _places(self, count: DeclaredCount, seat: str) -> list[str]:
        referee, census = self.referee, troops.Census(self.referee, self.clause, count, seat)
        places = self._in_play(getattr(count, count.source), seat, count.excepted)
        if count.held:
            return self._held(count, seat, places)
        if count.present:
            places, origin = census.reached(places)
            self._origins.append(origin)
        if count.carried:
            mine = [place for place in places if referee.play.places[place].carried_by == seat]
            mine = [place for place in mine if count.off_table in (None, referee.play.places[place].off_table)]
            carriers = {place: referee.play.units.get(referee.play.places[place].carrier or "") for place in mine}
            places = [place for place, unit in carriers.items() if unit is None or count.admits(unit.tags)]
        if count.at:
            places, origin = census.carried_at(places, self._in_play(count.at, seat))
            self._origins.append(origin)
        return places

    def _held(self, count: DeclaredCount, seat: str, places: list[str]) -> list[str]:
        referee = self.referee
        if count.for_rounds is not None:
            needed = self.amount(count.for_rounds, seat)
            states = {place: referee.play.places[place] for place in places}
            return [
                at for at, now in states.items() if (now.run if count.in_a_row else now.rounds).get(seat, 0) >= needed
            ]
        control.survey(referee, dict.fromkeys(self.definition.group_of[place] for place in places))
        seen = (referee.play.seen.get(control.sighting(place)) for place in places)
        self._origins += [each.origin for each in seen if each]
        return [place for place in places if referee.play.places[place].holder == seat]

    def _ask(self, name: str, count: DeclaredCount, seat: str) -> Sighting:
        referee, key = self.referee, entry("" if count.shared else seat, "ask", name)
        if key not in referee.play.seen:
            clause, asked = Clause(self.clause, "question"), spokesman(referee.state) if count.shared else seat
            subjects = (f"ask.{name}", asked)
            if count.up_to == 1:
                answer = int(referee.find(clause, asked, None, *subjects))
            else:
                answer = referee.find_count(Clause(self.clause, "question_number"), asked, None, count.up_to, *subjects)
            referee.emit(TableSeen({key: Sighting(answer, "attested")}))
        return referee.play.seen[key]


def divided(value: int, by: int, rounded: str) -> int:
    if by == 0:
        return 0
    return {"down": value // by, "up": -(-value // by), "nearest": (2 * value + by) // (2 * by)}[rounded]
