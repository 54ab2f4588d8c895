"""A game of a mission from a file, as the API, the board picture and the pages show it."""

from letopis.engine.board import Zone, position
from letopis.engine.display import Display, Figure, FigureStat, MarkerSign
from letopis.engine.geometry import MM_PER_INCH
from letopis.engine.rulings import Clause, Remark, remark
from letopis.engine.values import Value
from letopis.missions.declared import clauses, ground, markers
from letopis.missions.declared.clauses import cite
from letopis.missions.declared.clock import last_round
from letopis.missions.declared.format.places import DeclaredArea
from letopis.missions.declared.play import Chosen, DeclaredState, Force, Hand, PlaceState, Whereabouts, entry
from letopis.missions.declared.victory import grade_of

SIGNS = {"objective_marker": MarkerSign("flag"), "load": MarkerSign("crystal", sought=True)}


class DeclaredUnitView(Value, frozen=True):
    """A unit of a roster."""

    id: str
    """As actions name it."""
    seat: str
    where: Whereabouts
    """On the table, in reserve, gone off the table, or destroyed."""
    models: tuple[str, ...]
    """Those alive."""
    tags: tuple[str, ...]
    """Its tags and statuses."""
    damage: int
    """The damage on the models that are alive."""


class DeclaredView(Value, frozen=True, tag_field="mission", tag="declared"):
    """A game of a mission from a file."""

    id: str
    """The id that the file gives."""
    last_round: int | None
    """The round after which the game ends, if the mission has one."""
    order: tuple[str, ...]
    """The seats in this round's order."""
    roles: dict[str, str]
    """By seat."""
    points: dict[str, dict[str, int]]
    """By clause and then by seat, what the rules have paid."""
    tallies: dict[str, dict[str, int]]
    """By name and then by seat."""
    places: dict[str, PlaceState]
    """Every marker and area, by name."""
    choices: dict[str, dict[str, Chosen]]
    """By name and then by seat."""
    hands: dict[str, dict[str, Hand]]
    """By deck and then by seat."""
    units: tuple[DeclaredUnitView, ...]
    """Those of the seats that have rosters."""
    grade: str | None
    """The name of the grade of the win."""


def view(state: DeclaredState) -> DeclaredView:
    definition, play = state.setup.definition, state.play
    paying = (str(rule.clause) for rule in definition.rules if any(each.points is not None for each in rule.outcomes))
    sums = play.ledger.game
    return DeclaredView(
        definition.id,
        last_round(state) if definition.rounds else None,
        play.order,
        play.roles,
        {clause: {seat: sums.get(entry(seat, "clause", clause), 0) for seat in state.score} for clause in paying},
        play.tallies,
        play.places,
        play.choices,
        play.hands,
        tuple(DeclaredUnitView(u.id, u.seat, u.where, u.models, u.tags, u.damage) for u in play.units.values()),
        grade_of(state),
    )


def summary(state: DeclaredState) -> list[Remark]:
    definition, play, found = state.setup.definition, state.play, []
    if (grade := grade_of(state)) and state.outcome:
        found.append(
            remark(cite(definition.victory, clauses.RESULT, "graded"), state.outcome.winner, grade=f"grade.{grade}")
        )
    found += [remark(clauses.ROLE, seat, f"name.{role}") for seat, role in play.roles.items()]
    for name, group in definition.places.items():
        own = {place: now for place, now in play.places.items() if definition.group_of[place] == name}
        for seat in state.score:
            if held := [place for place, now in own.items() if now.holder == seat]:
                found.append(remark(cite(group, clauses.CONTROL, "held"), seat, *held))
            if load := [place for place, now in own.items() if now.carried_by == seat]:
                found.append(remark(cite(group, clauses.HANDLING, "given"), seat, *load))
    for mark in dict.fromkeys(mark for now in play.places.values() if now.in_play for mark in now.marks):
        name, _, owner = mark.partition(":")
        marked = [place for place, now in play.places.items() if now.in_play and mark in now.marks]
        found.append(remark(Clause(clauses.CONTROL, "mark"), owner or None, *marked, mark=f"mark.{name}"))
    for name, values in play.tallies.items():
        for seat, value in list(values.items())[: 1 if definition.tallies[name].shared else None]:
            whose = None if definition.tallies[name].shared else seat
            found.append(remark(Clause(clauses.REPORTS, "tally"), whose, f"name.{name}", now=value))
    for name, made in play.choices.items():
        for seat, chosen in made.items():
            clause = Clause(clauses.CHOICES, "sealed" if chosen.commitment else "chosen")
            found.append(remark(clause, seat, f"choice.{name}", options=chosen.options))
    for deck, hands in play.hands.items():
        drawn = Clause(clauses.CHOICES, "drawn")
        found += [remark(drawn, seat, f"deck.{deck}", cards=hand.held) for seat, hand in hands.items() if hand.held]
    return found


def zones(state: DeclaredState) -> list[Zone]:
    """Each area, and the reach of each marker that is held by standing near it, in its holder's or owner's colour."""
    definition, found = state.setup.definition, []
    for name, now in state.play.places.items():
        spot, group = definition.spots[name], definition.rule_of(name)
        seat = now.holder or next(iter(ground.owners(state, name)), None)
        if not now.in_play:
            continue
        if isinstance(spot, DeclaredArea):
            found.append(Zone("scoring", seat, spot.polygon, name=name))
        elif (at := position(state.board, name)) and group.held_by != "last claim" and not group.carry:
            reach = ground.inches(state, group.within) + (group.base or 0) / MM_PER_INCH / 2
            found.append(Zone("scoring", seat, centre=at, radius=round(reach, 3)))
    return found


def display(state: DeclaredState) -> Display:
    names = {unit.id: unit.name for each in state.setup.seats if each.roster for unit in each.roster.units}

    def figure(unit: Force) -> Figure:
        stats = [FigureStat(f"measure.{name}", value) for name, value in unit.numbers.items()]
        stats += [FigureStat("measure.models", len(unit.models))] * (unit.size > 1)
        stats += [FigureStat("damage_taken", unit.damage)] * (unit.damage > 0)
        away = [f"where.{unit.where}"] * (unit.where in ("reserve", "left"))
        badges = (*away, *unit.tags, *markers.load_of(state, unit.id))
        return Figure(unit.id, unit.seat, names[unit.id], gone=not unit.models, stats=tuple(stats), badges=badges)

    units = state.play.units.values()
    models = (
        Figure(model, unit.seat, unit=unit.id, base=unit.base, like=unit.models[0] if place else None)
        for unit in units
        for place, model in enumerate(unit.models)
    )
    holders = {name: now.holder for name, now in state.play.places.items() if now.holder}
    return Display(
        tuple(models),
        tuple(map(figure, units)),
        SIGNS,
        candidates=_candidates(state),
        last_answers={"name_holders.holders": holders},
    )


def _candidates(state: DeclaredState) -> dict[str, tuple[str, ...]]:
    """For a judge's form, and for a phone that is offline: neither has an offer to go by."""
    definition, forces = state.setup.definition, state.setup.definition.roster
    options = (f"{name}.{option}" for name, choice in definition.choices.items() for option in choice.options)
    return {
        **dict.fromkeys(("place", "holders"), tuple(definition.spots)),
        **dict.fromkeys(("owner", "by", "holders.value"), tuple(state.score)),
        "event": tuple(definition.reports),
        "status": tuple(forces.statuses),
        "tags": (*forces.tags, *forces.statuses),
        "numbers": tuple(forces.numbers),
        "options": tuple(options),
    }
