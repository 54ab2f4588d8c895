"""A game's texts, taken from its definition. An author's words are only ever values, never wordings to be filled in."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from letopis.engine.table import OPPOSITE
from letopis.engine.words import ClauseText, OptionText, Words
from letopis.missions.declared.format import grammar
from letopis.missions.declared.format.basics import FIELD, DeclaredText
from letopis.missions.declared.format.definition import Definition
from letopis.missions.declared.format.grammar import Term
from letopis.missions.declared.format.rules import DeclaredRule
from letopis.missions.declared.setup import DeclaredSetup

TITLE_LENGTH = 60
_FREE_TERMS = (*OPPOSITE, "battle", "load")


def reword(words: Words, setup: DeclaredSetup) -> Words:
    """The words for a game. A definition keeps the latest in each language, which serve until the numbers differ."""
    latest: dict[str, tuple[object, Words]] = setup.definition.derived.setdefault(reword, {})
    key = (setup.options, setup.house_rules)
    if words.language not in latest or latest[words.language][0] != key:
        latest[words.language] = key, _Author(words, setup.definition, setup.house_rules).words()
    return latest[words.language][1]


class _Author:
    """Puts a definition's words beside those that every such mission has."""

    def __init__(self, base: Words, definition: Definition, numbers: Mapping[str, int]) -> None:
        self._base = base
        self._definition = definition
        self._numbers = {name: str(numbers[name]) for name in definition.numbers if name in numbers}
        self._names = dict(self._named())

    def words(self) -> Words:
        base, definition = self._base, self._definition
        mission = {
            "title": self._said(definition.title),
            "base_game": self._said(definition.game),
            "summary": " ".join(filter(None, (self._said(definition.summary), self._said(definition.credit)))),
        }
        switch = {"true": base.term("yes"), "false": base.term("no")}
        options = base.options | {name: OptionText(self._names[name], "") for name in definition.numbers}
        options |= {name: OptionText(self._names[name], "", values=switch) for name in definition.options}
        # An author's name gives way to a word that the pages need, or a report could relabel the button that concedes.
        bare = {name: said for name, said in self._bare() if name not in base.terms or name in _FREE_TERMS}
        terms = base.terms | dict(self._terms()) | bare
        return replace(base, mission=mission, clauses=self._clauses() | base.clauses, options=options, terms=terms)

    def _said(self, text: DeclaredText | None, otherwise: str = "", /, **more: str) -> str:
        values = self._numbers | more
        said = text.worded(self._base.language) if text else ""
        return FIELD.sub(lambda field: values.get(field[1], field[0]), said) or otherwise.replace("_", " ")

    def _clauses(self) -> dict[str, ClauseText]:
        titles, texts = dict[str, str](), dict[str, list[str]]()
        for _, part in self._definition.citing():
            if part.clause is not None:
                points = part.points if isinstance(part, DeclaredRule) else None
                more = {} if points is None else {"points": self._sum(grammar.terms(points), True)}
                texts.setdefault(part.clause, []).append(self._said(part.text, **more))
                titles[part.clause] = titles.get(part.clause) or self._said(part.title, **more)
        joined = {clause: " ".join(filter(None, parts)) for clause, parts in texts.items()}
        section = self._said(self._definition.title)
        return {id: ClauseText(titles[id] or _opening(text) or id, text, section) for id, text in joined.items()}

    def _named(self) -> Iterator[tuple[str, str]]:
        """What each name that an amount may use is called."""
        definition = self._definition
        for kind in (definition.numbers, definition.options, definition.tallies, definition.counts, definition.decks):
            yield from ((name, self._said(part.label, name)) for name, part in kind.items())
        yield from ((name, self._said(label, name)) for name, label in definition.roles.items())
        members = {name: choice.options for name, choice in definition.choices.items()}
        for stem, labels in (members | {name: deck.cards for name, deck in definition.decks.items()}).items():
            yield from ((f"{stem}.{name}", self._said(label, name)) for name, label in labels.items())

    def _bare(self) -> Iterator[tuple[str, str]]:
        """The names that actions and pieces have as they are."""
        definition, roster = self._definition, self._definition.roster
        for labels in (definition.phases, roster.tags, roster.statuses):
            yield from ((name, self._said(label, name)) for name, label in labels.items())
        for parts in (roster.numbers, definition.reports):
            yield from ((name, self._said(part.label, name)) for name, part in parts.items())
        spots = definition.spots.items()
        yield from ((name, self._said(spot.label) or name) for name, spot in spots if spot.label or name in _FREE_TERMS)
        yield from ((name, said) for name, said in self._names.items() if "." in name)

    def _terms(self) -> Iterator[tuple[str, str | dict[str, str]]]:
        """The codes that rulings and prompts use for the author's things, each kind under its own prefix."""
        definition, victory = self._definition, self._definition.victory
        yield from ((f"name.{name}", said) for name, said in self._names.items())
        for prefix, parts in (
            ("measure", definition.roster.numbers),
            ("mark", definition.marks),
            ("report", definition.reports),
            ("choice", definition.choices),
            ("deck", definition.decks),
            ("grade", victory.grades),
        ):
            yield from ((f"{prefix}.{name}", self._said(part.label, name)) for name, part in parts.items())
        yield from ((f"ask.{name}", self._said(count.ask)) for name, count in definition.counts.items() if count.ask)
        outcomes = {
            f"{at}.{row}": each for at, rule in enumerate(definition.rules) for row, each in enumerate(rule.outcomes)
        }
        yield from ((f"say.{code}", self._said(each.say)) for code, each in outcomes.items() if each.say)
        amounts = [*victory.order, victory.graded_by, *(each.for_each for each in outcomes.values())]
        yield from ((f"amount {each}", self._sum(grammar.terms(each))) for each in amounts if each is not None)
        yield from ((f"if {each}", self._condition(each)) for each in conditions_of(definition))

    def _condition(self, condition: str) -> dict[str, str]:
        """The parts of a question, which a wording puts around its numbers. Any `not` turns the answer instead."""
        written, term = grammar.comparison(condition), self._base.term
        left = self._sum(written.left)
        if written.bare:
            yes, no = ("no", "yes") if written.sign == "=" else ("yes", "no")
            asked = self._base.fill(term(f"whether.{self._kind(written.left)}"), {"what": left}, "code")
            return {"name": asked, "met": term(yes), "not_met": term(no)}
        is_plain = len(written.right) == 1 and written.right[0].name is None
        right = "" if is_plain else f" ({self._sum(written.right, owned='{}, {}')})"
        return {"name": left, "sign": term(f"sign.{written.sign}"), "right": right}

    def _kind(self, terms: Sequence[Term]) -> str:
        name = terms[0].name if len(terms) == 1 else None
        stem, _, member = (name or "").partition(".")
        if member:
            return "card" if stem in self._definition.decks else "choice"
        return "option" if stem in self._definition.options else "count"

    def _sum(self, terms: Sequence[Term], numbers: bool = False, owned: str = "{} ({})") -> str:
        """An amount in words. With `numbers`, an adjustable one is given as its value."""
        said = ""
        for term in terms:
            name = term.name and self._names.get(term.name, self._base.term(f"built_in.{term.name}"))
            name = self._numbers.get(term.name or "", name) if numbers else name
            if term.whose:
                whose = self._names.get(term.whose) or self._base.term(f"whose.{term.whose}")
                name = owned.format(name, whose)
            size = abs(term.times)
            sign = (" − " if term.times < 0 else " + ") if said else "−" * (term.times < 0)
            said += sign + (str(size) if name is None else name if size == 1 else f"{size} × {name}")
        return said


def conditions_of(definition: Definition) -> Iterator[str]:
    for rule in definition.rules:
        yield from (*rule.conditions, *rule.reroll_if, *(each for tier in rule.tiers for each in tier.conditions))
    handlings = [each for group in definition.places.values() for each in (group.claim, group.carry) if each]
    yield from (condition for count in definition.counts.values() for condition in count.tests)
    for parts in (definition.reports.values(), handlings, [definition.exit] if definition.exit else []):
        yield from (condition for part in parts for condition in part.conditions)


def _opening(text: str) -> str:
    return textwrap.shorten(text, TITLE_LENGTH, placeholder="…").removesuffix(".")
