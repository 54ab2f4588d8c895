"""What each seat may do now, and what it must do before the phase ends. Both are found by asking the rules."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from letopis.engine.actions import Action
from letopis.engine.mission import Offer, offer
from letopis.engine.referee import Context, Referee
from letopis.engine.rulings import Remark
from letopis.engine.state import Setup
from letopis.engine.trial import Trial
from letopis.missions.wh40k import actions
from letopis.missions.wh40k.attacks import check_may_attack
from letopis.missions.wh40k.battle import Battle, BattleState, FieldedUnit
from letopis.missions.wh40k.characters import can_be_joined, check_may_leave, is_lone_character
from letopis.missions.wh40k.combat import check_may_report, check_may_sweep
from letopis.missions.wh40k.orders import PLAYER_PHASES, check_unhindered
from letopis.missions.wh40k.pace import check_may_move, check_may_roll, kind_now, needs_dice
from letopis.missions.wh40k.transports import check_may_disembark, check_may_embark, may_board
from letopis.missions.wh40k.turns import check_duties

Units = Sequence[FieldedUnit]
BattleTrial = Trial[Setup, Battle]
Offers = Iterable[Offer]


def base_offers(
    state: BattleState, seat: str, moving: Offers = (), fighting: Offers = (), reporting: Offers = ()
) -> list[Offer]:
    """Those of the base game and, once the armies are deployed, the mission's own of each kind after them."""
    # A trial with no seat has no waivers, so a judge's leave adds nothing to the offers.
    rules = Trial(state, Context(0), None, 1)
    if state.phase == "deployment":
        return list(_deploying(rules, seat)) if state.active == seat else []
    found = [*_moving(rules, seat), *moving, *_riding(rules, seat), *_fighting(rules, seat), *fighting]
    found += [*_reporting(state, seat), *reporting]
    if state.active == seat:
        found += [offer(actions.EndPhase), *[offer(actions.EndPlayerTurn)] * (state.phase in PLAYER_PHASES)]
    return found


def duties(state: BattleState) -> list[Remark]:
    """Whatever would refuse the end of the phase, found by trying it on a referee whose rulings are thrown away."""
    if state.active is None:
        return []
    referee = Referee(state, Context(0, lenient=True), state.active, 1)
    check_duties(referee, state.active, state.phase)
    owed = (ruling for ruling in referee.rulings if ruling.verdict == "foul")
    return [Remark(each.clause, each.code, state.active, each.subjects, each.facts) for each in owed]


def offered(kind: type[Action], /, **choices: Units | Sequence[str]) -> Iterator[Offer]:
    """The offer, unless one of its fields has nothing to choose from."""
    if all(choices.values()):
        yield offer(kind, **{name: [_id(each) for each in ids] for name, ids in choices.items()})


def _id(choice: FieldedUnit | str) -> str:
    return choice if isinstance(choice, str) else choice.id


def _deploying(rules: BattleTrial, seat: str) -> Iterator[Offer]:
    play, waiting = rules.play, rules.play.stationed(seat, "undeployed")
    yield offer(actions.DeployUnit, unit=[unit.id for unit in waiting], aboard=_berths(play, waiting, play.army(seat)))
    yield offer(actions.DeployArmy)
    yield from _joining(rules, waiting)


def _berths(play: Battle, units: Units, others: Units) -> list[str]:
    """Those of the others that are transports which any of the units could board."""
    return [each.id for each in others if each.is_vehicle and any(may_board(play, unit, each) for unit in units)]


def _joining(rules: BattleTrial, units: Units) -> Iterator[Offer]:
    characters = [unit for unit in units if is_lone_character(rules.play, unit)]
    hosts = [unit for unit in units if can_be_joined(unit) and characters != [unit]]
    yield from offered(actions.JoinUnit, character=characters, unit=hosts)
    ids = {unit.id for unit in units}
    joined = [each for each in rules.play.units.values() if each.station == "joined" and each.within in ids]
    yield from offered(actions.LeaveUnit, character=[each for each in joined if rules.allows(check_may_leave, each)])


def _moving(rules: BattleTrial, seat: str) -> Iterator[Offer]:
    """The phase's own kind of move. Dice are not offered for a move that they could not change."""
    state, play = rules.state, rules.play
    standing = play.stationed(seat, "table")
    kinds = {unit.id: kind_now(state, unit) for unit in standing}
    movers = [
        unit
        for unit in standing
        if rules.allows(check_may_move, unit, kind := kinds[unit.id])
        and not all(play.marked(model, kind) for model in unit.models)
        and (kind != "charge" or play.enemies(unit))
    ]
    rollers = [unit for unit in movers if unit.type != "vehicle" and kinds[unit.id] != "pile_in"]
    yield from offered(actions.RollDistance, unit=[u for u in rollers if rules.allows(check_may_roll, u, kinds[u.id])])
    if ready := [unit for unit in movers if not needs_dice(play, unit, kinds[unit.id])]:
        charging = any(kinds[unit.id] == "charge" for unit in ready)
        yield from offered(actions.MoveUnit, unit=ready, **{"target": play.enemies(ready[0])} if charging else {})


def _riding(rules: BattleTrial, seat: str) -> Iterator[Offer]:
    """Boarding, getting out, joining and leaving."""
    if (rules.state.phase, rules.state.active) != ("movement", seat):
        return
    play, standing = rules.play, rules.play.stationed(seat, "table")
    walking = [unit for unit in standing if rules.allows(check_may_embark, unit)]
    yield from offered(actions.EmbarkUnit, unit=walking, transport=_berths(play, walking, standing))
    aboard = [unit for unit in play.stationed(seat, "embarked") if play.outermost(unit).station == "table"]
    yield from offered(actions.DisembarkUnit, unit=[u for u in aboard if rules.allows(check_may_disembark, u)])
    yield from _joining(rules, [unit for unit in standing if rules.allows(check_unhindered, unit)])


def _fighting(rules: BattleTrial, seat: str) -> Iterator[Offer]:
    play, phase = rules.play, rules.state.phase
    present = [unit for unit in play.army(seat) if play.outermost(unit).station == "table"]
    enemies = [unit for unit in play.on_table() if unit.seat != seat]
    if (phase, rules.state.active) == ("shooting", seat):
        shooters = _able(rules, check_may_attack, present, enemies)
        yield from offered(actions.DeclareTarget, unit=shooters, target=enemies)
    if phase == "assault":
        combats = ([play.units[name] for name in combat] for combat in play.combats)
        due = [unit for units in combats if rules.allows(check_may_report, seat, units, units[0]) for unit in units]
        foes = [unit for unit in due if unit.seat != seat and unit.models]
        yield from offered(actions.DeclareTarget, unit=_able(rules, check_may_attack, present, foes), target=foes)
        yield from offered(actions.ReportCombat, caused=due)
        routed = [unit for unit in enemies if play.marked(unit.id, "routed")]
        yield from offered(actions.SweepUnit, unit=_able(rules, check_may_sweep, present, routed), target=routed)


def _able(rules: BattleTrial, check: Callable[..., object], units: Units, targets: Units) -> Units:
    """The units that may do a thing to any of the targets."""
    return [unit for unit in units if any(rules.allows(check, unit, target) for target in targets)]


def _reporting(state: BattleState, seat: str) -> Iterator[Offer]:
    play = state.play
    if state.phase not in PLAYER_PHASES:
        return
    standing = play.on_table()
    victims = standing if seat == state.active else [u for u in standing if seat in play.parties(u, state.active)]
    troops, vehicles = [unit for unit in victims if not unit.is_vehicle], [unit for unit in victims if unit.is_vehicle]
    yield from offered(actions.ReportWounds, unit=troops, by=standing)
    yield from offered(actions.ReportDamage, unit=vehicles, by=standing)
    own = [unit for unit in troops if unit.seat == seat]
    yield from offered(actions.TakeTest, unit=own)
    yield from offered(actions.ReportFallBack, unit=own)
