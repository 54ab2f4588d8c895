"""What each seat may do now, and what it must do before the phase ends."""

from collections.abc import Iterator, Sequence

from letopis.engine.actions import Action
from letopis.engine.mission import Offer, offer
from letopis.engine.referee import Context, Referee
from letopis.engine.rulings import Remark
from letopis.missions.shards import actions
from letopis.missions.shards.allowance import kind_now, may_charge, needs_dice, runs
from letopis.missions.shards.characters import can_be_joined, is_lone_character
from letopis.missions.shards.deployment import scouting_units, undeployed
from letopis.missions.shards.layout import SQUARES
from letopis.missions.shards.pick_up import is_moment_to_take, possible_bearers
from letopis.missions.shards.play import ShardsPlay, ShardsState, free_shards
from letopis.missions.shards.transports import is_open_to
from letopis.missions.shards.turns import check_duties
from letopis.missions.wh40k.battle import FieldedUnit, MoveKind
from letopis.missions.wh40k.orders import PLAYER_PHASES

Units = Sequence[FieldedUnit]


def offers(state: ShardsState, seat: str) -> list[Offer]:
    if state.phase == "deployment":
        return list(_deploying(state.play, seat)) if state.active == seat else []
    found = [*_moving(state, seat), *_fighting(state, seat), *_reporting(state, seat)]
    if state.active == seat:
        found += [offer(actions.EndPhase), *[offer(actions.EndPlayerTurn)] * (state.phase in PLAYER_PHASES)]
    return found


def duties(state: ShardsState) -> list[Remark]:
    """Whatever would refuse the end of the phase, found by trying it on a referee whose rulings are thrown away."""
    if state.active is None or not (state.play.duties or state.play.holdings or state.play.spoils or state.play.marks):
        return []
    referee = Referee(state, Context(0, lenient=True), state.active, 1)
    check_duties(referee, state.active, state.phase)
    owed = (ruling for ruling in referee.rulings if ruling.verdict == "foul")
    return [Remark(each.clause, each.code, state.active, each.subjects, each.facts) for each in owed]


def _offered(kind: type[Action], /, **choices: Units | Sequence[str]) -> Iterator[Offer]:
    """The offer, unless one of its fields has nothing to choose from."""
    if all(choices.values()):
        yield offer(kind, **{name: [_id(each) for each in ids] for name, ids in choices.items()})


def _id(choice: FieldedUnit | str) -> str:
    return choice if isinstance(choice, str) else choice.id


def _deploying(play: ShardsPlay, seat: str) -> Iterator[Offer]:
    waiting = undeployed(play, seat)
    yield offer(actions.DeployUnit, unit=[unit.id for unit in waiting], aboard=_berths(play, waiting, play.army(seat)))
    yield offer(actions.DeployArmy)
    yield from _joining(play, seat, waiting)


def _berths(play: ShardsPlay, units: Units, others: Units) -> list[str]:
    """Those of the others that are transports which any of the units could board."""
    return [each.id for each in others if each.is_vehicle and any(is_open_to(play, unit, each) for unit in units)]


def _joining(play: ShardsPlay, seat: str, units: Units) -> Iterator[Offer]:
    characters = [unit for unit in units if is_lone_character(play, unit)]
    hosts = [unit for unit in units if can_be_joined(unit) and characters != [unit]]
    yield from _offered(actions.JoinUnit, character=characters, unit=hosts)
    joined = [each for each in play.units.values() if each.station == "joined" and each.seat == seat]
    yield from _offered(
        actions.LeaveUnit, character=[each for each in joined if play.units[each.within or ""] in units]
    )


def _may_make(state: ShardsState, unit: FieldedUnit, kind: MoveKind) -> bool:
    play = state.play
    if all(play.marked(model, kind) for model in unit.models):
        return False
    if kind == "pile_in":
        return True
    if play.hindrance(unit):
        return False
    if kind == "consolidate":
        return unit.type != "vehicle" and not play.marked(unit.id, "took_spoils")
    if state.active != unit.seat:
        return False
    if kind == "run":
        return runs(unit) and not play.marked(unit.id, "shot")
    return kind != "charge" or (may_charge(play, unit) and bool(play.enemies(unit)))


def _moving(state: ShardsState, seat: str) -> Iterator[Offer]:
    play, army = state.play, state.play.army(seat)
    standing = [unit for unit in army if unit.station == "table"]
    candidates = scouting_units(play, seat) if state.phase == "scouting" else standing
    kinds = {unit.id: kind_now(state, unit) for unit in candidates}
    movers = [unit for unit in candidates if _may_make(state, unit, kinds[unit.id])]
    unrolled = [unit for unit in movers if kinds[unit.id] not in ("pile_in", *play.distances.get(unit.id, {}))]
    yield from _offered(actions.RollDistance, unit=[unit for unit in unrolled if unit.type != "vehicle"])
    if ready := [unit for unit in movers if not needs_dice(play, unit, kinds[unit.id])]:
        charging = any(kinds[unit.id] == "charge" for unit in ready)
        yield from _offered(actions.MoveUnit, unit=ready, **{"target": play.enemies(ready[0])} if charging else {})
    takers = [unit for unit in standing if len(play.held(unit)) < 2 and is_moment_to_take(state, unit)]
    bearers = [model for unit in takers for model in possible_bearers(play, unit)]
    yield from _offered(actions.TakeShard, bearer=bearers, shard=free_shards(state))
    if (state.phase, state.active) == ("movement", seat):
        free = [unit for unit in standing if not play.hindrance(unit)]
        walking = [unit for unit in free if unit.type == "infantry" and not play.has_made(unit, "disembark")]
        yield from _offered(actions.EmbarkUnit, unit=walking, transport=_berths(play, walking, standing))
        aboard = [unit for unit in army if unit.station == "embarked" and play.outermost(unit).station == "table"]
        yield from _offered(actions.DisembarkUnit, unit=[unit for unit in aboard if not play.has_made(unit, "embark")])
        yield from _joining(play, seat, free)


def _fighting(state: ShardsState, seat: str) -> Iterator[Offer]:
    play = state.play
    fresh = [unit for unit in play.army(seat) if not play.marked(unit.id, "attacked")]
    if (state.phase, state.active) == ("shooting", seat):
        present = [unit for unit in fresh if play.outermost(unit).station == "table" and not play.has_made(unit, "run")]
        shooters = [unit for unit in present if play.hindrance(unit) not in ("locked", "pinned", "stunned")]
        yield from _offered(actions.DeclareTarget, unit=shooters, target=[u for u in play.on_table() if u.seat != seat])
        yield from _offered(actions.CallStrike, squares=SQUARES if play.strike == "ready" else ())
    if state.phase == "assault":
        due = [
            name
            for combat in play.combats
            if {seat, state.active} <= {play.units[name].seat for name in combat}
            and not any(play.marked(name, "fought") for name in combat)
            for name in combat
        ]
        foes = [name for name in due if play.units[name].seat != seat and play.units[name].models]
        yield from _offered(actions.DeclareTarget, unit=[unit for unit in fresh if unit.id in due], target=foes)
        yield from _offered(actions.ReportCombat, caused=due)
        winners = [unit for unit in play.army(seat) if play.marked(unit.id, "won") and not play.hindrance(unit)]
        hunters = [unit for unit in winners if not {"took_spoils", "swept"} & set(play.marks[unit.id])]
        routed = [unit for unit in play.on_table() if unit.seat != seat and play.marked(unit.id, "routed")]
        yield from _offered(actions.SweepUnit, unit=hunters, target=routed)


def _reporting(state: ShardsState, seat: str) -> Iterator[Offer]:
    play = state.play
    if state.phase not in PLAYER_PHASES:
        return
    standing = play.on_table()
    victims = standing if seat == state.active else [u for u in standing if seat in play.parties(u, state.active)]
    troops, vehicles = [unit for unit in victims if not unit.is_vehicle], [unit for unit in victims if unit.is_vehicle]
    yield from _offered(actions.ReportWounds, unit=troops, by=standing)
    yield from _offered(actions.ReportDamage, unit=vehicles, by=standing)
    own = [unit for unit in troops if unit.seat == seat]
    yield from _offered(actions.TakeTest, unit=own)
    yield from _offered(actions.ReportFallBack, unit=own)
    yield from _offered(actions.SpendReroll, unit=[unit for unit in play.army(seat) if play.has_gift(unit, "reroll")])
