"""Whether the rules, the caps and the victory of a definition make sense."""

from letopis.engine.phrases import Phrase
from letopis.missions.declared.format import grammar
from letopis.missions.declared.format.counts import OF_PLACES
from letopis.missions.declared.format.definition import OF_THE_CLOCK
from letopis.missions.declared.format.mistakes import Path
from letopis.missions.declared.format.needs import groups_in
from letopis.missions.declared.format.places import DeclaredPlaces
from letopis.missions.declared.format.rules import DeclaredLimits, DeclaredPick, DeclaredRule, Effects
from letopis.missions.declared.format.scope import Scope


def check_rules(scope: Scope) -> None:
    definition = scope.definition
    worded = {part.clause for _, part in definition.citing() if part.text and part.text.worded("en").strip()}
    for index, rule in enumerate(definition.rules):
        _check_rule(scope, ("rule", index), rule)
        if rule.clause not in worded:
            scope.fault(("rule", index, "text"), Phrase("mistake.missing", key="text"))
    for index, cap in enumerate(definition.caps):
        scope.words(("cap", index, "of"), "clause", cap.of, [str(rule.clause) for rule in definition.rules])
        _check_limits(scope, ("cap", index, "at_most"), cap.at_most)
        if cap.at_most.each_time is not None:
            scope.fault(("cap", index, "at_most"), Phrase("mistake.cap_period"))
    victory = definition.victory
    for index, amount in enumerate(victory.order):
        scope.amount(("victory", "order", index), amount)
    scope.amount(("victory", "margin"), victory.margin)
    scope.amount(("victory", "graded_by"), victory.graded_by)
    for name, grade in victory.grades.items():
        scope.amount(("victory", "grades", name, "from"), grade.least)


def _check_rule(scope: Scope, path: Path, rule: DeclaredRule) -> None:
    definition, rolled = scope.definition, rule.roll is not None
    if not rule.when:
        scope.fault((*path, "when"), Phrase("mistake.empty"))
    for index, moment in enumerate(rule.when):
        if definition.play == "activations" and moment.endswith(" of turn"):
            scope.fault((*path, "when", index), Phrase("mistake.needs", other='play = "turns"'))
        else:
            scope.word((*path, "when", index), "moment", moment, definition.moments)
    scope.word((*path, "for"), "whom", rule.whom, ["player", "rivals", "everyone", "table", *definition.roles])
    if rule.whom == "rivals" and set(rule.when).intersection(OF_THE_CLOCK):
        scope.fault((*path, "for"), Phrase("mistake.nobodys_moment"))
    scope.conditions((*path, "if"), rule.conditions)
    scope.conditions((*path, "reroll_if"), rule.reroll_if, rolled)
    for key in ("results", "reroll_if"):
        if getattr(rule, key) and not rolled:
            scope.fault((*path, key), Phrase("mistake.needs", other="roll"))
    if rule.at_most is not None:
        _check_limits(scope, (*path, "at_most"), rule.at_most)
        if all(each.points is None for each in rule.outcomes):
            scope.fault((*path, "at_most"), Phrase("mistake.needs", other="points"))
    if not any(each.given or each.for_each for each in rule.outcomes):
        scope.fault(path, Phrase("mistake.idle"))
    _check_effects(scope, path, rule, rule)
    for index, tier in enumerate(rule.tiers):
        scope.conditions((*path, "tiers", index, "if"), tier.conditions, rolled)
        _check_effects(scope, (*path, "tiers", index), rule, tier)
    for index, result in enumerate(rule.results):
        _check_effects(scope, (*path, "results", index), rule, result)
    if rule.roll is not None:
        _check_table(scope, (*path, "results"), rule, *grammar.dice(rule.roll))


def _check_table(scope: Scope, path: Path, rule: DeclaredRule, count: int, sides: int) -> None:
    taken: set[int] = set()
    for index, result in enumerate(rule.results):
        at = (*path, index, "on")
        with scope.reading(at):
            faces = grammar.faces(result.on, count * sides)
            if not faces or faces[0] < count or faces[-1] > count * sides:
                scope.fault(at, Phrase("mistake.faces", roll=rule.roll, least=count, most=count * sides))
                continue
            if twice := taken.intersection(faces):
                scope.fault(at, Phrase("mistake.face_twice", face=min(twice)))
            taken.update(faces)


def _check_limits(scope: Scope, path: Path, limits: DeclaredLimits) -> None:
    if not limits.by_period():
        scope.fault(path, Phrase("mistake.empty"))
    for period, amount in limits.by_period():
        scope.amount((*path, period), amount)


def _check_effects(scope: Scope, path: Path, rule: DeclaredRule, effects: Effects) -> None:
    definition, rolled = scope.definition, rule.roll is not None
    scope.amount((*path, "points"), effects.points, rolled)
    scope.amount((*path, "for_each"), effects.for_each, rolled)
    if effects.for_each is not None and effects.points is None:
        scope.fault((*path, "for_each"), Phrase("mistake.needs", other="points"))
    if effects.win and effects.lose:
        scope.fault((*path, "lose"), Phrase("mistake.not_with", other="win"))
    if rule.whom == "table" and (effects.win or effects.lose):
        scope.fault((*path, "win" if effects.win else "lose"), Phrase("mistake.not_with", other='for = "table"'))
    scope.words((*path, "reset"), "tally", effects.reset, definition.tallies)
    for key, kind, known in (
        ("set", "tally", definition.tallies),
        ("add", "tally", definition.tallies),
        ("draw", "deck", definition.decks),
    ):
        scope.words((*path, key), kind, getattr(effects, key), known)
        for name, amount in getattr(effects, key).items():
            scope.amount((*path, key, name), amount, rolled)
    for key in ("choose", "reveal"):
        scope.words((*path, key), "choice", getattr(effects, key), definition.choices)
    for verb, mark, pick in effects.picks():
        at = (*path, verb, mark) if mark else (*path, verb)
        if mark:
            scope.word(at, "mark", mark, definition.marks)
        scope.selection((*at, "from"), pick.among, of_effect=True)
        _check_pick(scope, at, pick, rolled)
        if grammar.THIS in pick.among and not any(_has_a_place(scope, moment) for moment in rule.when):
            scope.fault(at, Phrase("mistake.no_this"))
        if verb == "give" and not any(group.carry for group in _groups(scope, pick).values()):
            scope.fault(at, Phrase("mistake.not_carried"))
    for verb, pick in effects.card_picks():
        cards = [f"{name}.{card}" for name, deck in definition.decks.items() for card in deck.cards]
        scope.words((*path, verb, "from"), "card", pick.among, [*definition.decks, *cards])
        _check_pick(scope, (*path, verb), pick, rolled)


def _check_pick(scope: Scope, path: Path, pick: DeclaredPick, rolled: bool) -> None:
    scope.amount((*path, "how_many"), pick.how_many, rolled)
    if not pick.among:
        scope.fault(path, Phrase("mistake.empty"))
    if pick.optional and pick.by != "choice":
        scope.fault((*path, "optional"), Phrase("mistake.needs", other='by = "choice"'))


def _has_a_place(scope: Scope, moment: str) -> bool:
    report = scope.definition.reports.get(moment)
    return bool(report.at) if report else moment in ("claim", "pick up", "drop")


def _groups(scope: Scope, pick: DeclaredPick) -> dict[str, DeclaredPlaces]:
    named: list[str] = []
    for _, name in map(grammar.counted, pick.among):
        count = scope.definition.counts.get(name)
        named += [each for source in OF_PLACES for each in getattr(count, source)] if count else [name]
    return groups_in(scope.definition, named)
