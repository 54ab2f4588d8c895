"""A seeded player for Shards. It takes what `pending` offers and aims it with a look at the board, legally or not."""

import math
import random

import msgspec

from letopis.engine.board import position
from letopis.engine.game import decide
from letopis.engine.geometry import shifted, toward, vector
from letopis.engine.prompts import ActionPrompt
from letopis.engine.referee import Context, Referee
from letopis.missions.catalogue import AnyAction
from letopis.missions.shards import layout
from letopis.missions.shards.holding import footprint
from letopis.missions.shards.play import free_shards
from letopis.missions.shards.weight import cap_left
from letopis.missions.wh40k.ground import touching_units, travel_to_contact
from letopis.missions.wh40k.pace import allowance, kind_now
from tests.support.random_player import answer_at_random, seeded_dice
from tests.support.table import Game

OPTIONS = {
    "movement_cap": ("per_turn", "movement_phase"),
    "subjugation_die": ("d6", "d6", "d3"),
    "subjugation_wounds": (True, False),
    "dead_bearer": ("drops_shard", "unit_keeps_shard"),
    "farther_daughter": ("each_turn", "fixed_at_pick_up"),
    "deep_strike_ban": ("until_it_appears", "whole_game"),
    "no_winner": ("draw", "most_shards"),
}
TERRAIN = [
    {"id": "wood", "kind": "difficult", "polygon": [[8, 24], [16, 24], [16, 29], [8, 29]]},
    {"id": "marsh", "kind": "dangerous", "polygon": [[44, 26], [50, 26], [50, 31], [44, 31]]},
    {"id": "tower", "kind": "blocking", "polygon": [[25, 17], [27, 17], [27, 19], [25, 19]]},
]
HABITS = {
    "with positions": {},
    "with some positions": {"vague": 0.4},
    "with none": {"vague": 1},
    "with waivers and concessions": {"vague": 0.2, "wild": 0.1, "upsets": 0.03},
    "in record mode": {"vague": 0.2, "wild": 0.1, "upsets": 0.02, "setup": {"mode": "record"}},
}
COORDINATES = ("to", "at", "by", "via", "facing", "aims", "arrow")

_TRANSPORT = {"hull": {"length": 110, "width": 75}, "capacity": 10, "access_points": ["left", "right", "rear"]}
_EXTRAS = (
    {"type": "vehicle", "models": [{"vehicle": _TRANSPORT}]},
    {"type": "vehicle", "models": [{"vehicle": {"capacity": 10, "open_topped": True, "skimmer": True, "speed": 18}}]},
    {"type": "vehicle", "rules": ["first_turn_arrival", "deep_strike"], "models": [{"vehicle": {"capacity": 10}}]},
    {"type": "walker", "models": [{"base": 60, "vehicle": {"front": 13, "side": 12}}] * 2},
    {"type": "monster", "rules": ["fearless"], "models": [{"base": 60, "s": 6, "t": 6, "w": 4}]},
    {"type": "jump_infantry", "move": 12, "rules": ["deep_strike"], "models": [{}] * 3},
    {"rules": ["independent_character"], "models": [{"w": 3, "a": 3, "ld": 10, "save": 2, "invulnerable": 4}]},
    {"rules": ["deep_strike", "fearless"], "models": [{"base": 40, "save": 2, "invulnerable": 5}] * 3},
    {"rules": ["infiltrate", "fleet"], "models": [{"s": 3, "t": 3, "ld": 8, "save": 5}] * 4},
)
_WEIGHTS = {
    "move_unit": 30,
    "roll_distance": 8,
    "take_shard": 2,
    "report_combat": 30,
    "sweep_unit": 10,
    "declare_target": 4,
    "deploy_unit": 100,
    "disembark_unit": 5,
    "embark_unit": 4,
    "call_strike": 6,
    "end_phase": 5,
    "end_player_turn": 1,
    "join_unit": 6,
    "report_wounds": 0.6,
    "report_damage": 0.4,
    "take_test": 0.15,
    "report_fall_back": 0.03,
    "deploy_army": 0,
    "set_board": 0,
    "concede": 0,
}


def random_setup(rng, **changes):
    """Three small mixed armies, and any house rules."""

    def army():
        squads = [
            {"rules": rng.choice([[], ["always_regroups"]]), "models": [{}] * rng.randint(2, 5)} for _ in range(2)
        ]
        return {"units": [*squads, *rng.sample(_EXTRAS, 3)]}

    return {
        "mission": "shards",
        "seats": [{"seat": seat, "roster": army()} for seat in ("red", "blue", "green")],
        "options": {name: rng.choice(values) for name, values in OPTIONS.items()},
        "table": {"terrain": rng.choice([[], TERRAIN])},
    } | changes


def play_random_game(seed, check=None, *, setup=None, game_type=Game, **habits):
    """A whole game. `setup` overrides parts of the random one, and `habits` are those of `Player`."""
    rng = random.Random(seed)
    declared = random_setup(rng, **setup or {})
    game = game_type(declared, dice=seeded_dice(seed), reload=False)
    game.declared, player = declared, Player(game, rng, **habits)
    for _ in range(20_000):
        if game.state.outcome is not None:
            return game
        game.attempt(player.next_action())
        if check is not None:
            check(game)
    raise AssertionError(f"game {seed} is stuck on turn {game.state.turn}: {game.pending}; {game.last.rulings}")


def without_coordinates(action):
    return {name: value for name, value in action.items() if name not in COORDINATES or isinstance(value, str)}


def as_told_at_the_table(action, true):
    """An action of the `true` game, as a player with no coordinates would enter it."""
    told = without_coordinates(action)
    if action["type"] in ("end_phase", "end_player_turn"):
        # A unit that had nowhere to go need not move, but only a board can show that.
        told["obstacle"] = "models_in_the_way"
    if action["type"] == "move_unit" and action.get("target"):
        after = decide(true.mission, true.state, msgspec.convert(action, AnyAction), Context(0)).state
        referee, unit = _eyes(after), after.play.units[action["unit"]]
        shards = [shard for shard in free_shards(after) if referee.in_contact(unit.models, shard)]
        told["touching"] = sorted(touching_units(referee, unit)) + shards
    return told


def _eyes(state):
    return Referee(state, Context(0), None, 1)


class Player:
    """Plays every seat.

    `vague` is the share of actions that leave their positions out, `wild` of those that take any unit of the game
    and any action, and `upsets` of those that are a judge's waiver, a concession or a reset of the board. Unless
    `roll_all`, each request rolls one prompt.
    """

    def __init__(self, game, rng, vague=0.0, wild=0.0, upsets=0.0, roll_all=True):
        self.game, self.rng = game, rng
        self.vague, self.wild, self.upsets, self.roll_all = vague, wild, upsets, roll_all
        self.refusals = 0

    @property
    def state(self):
        return self.game.state

    @property
    def play(self):
        return self.game.state.play

    def next_action(self):
        rng, prompt = self.rng, self.game.prompt
        self.refusals = self.refusals + 1 if self.game.last.refused else 0
        if rng.random() < self.upsets:
            return self._upset()
        if prompt is not None and not isinstance(prompt, ActionPrompt):
            answer = answer_at_random(prompt, rng)
            return answer | {"all": False} if "all" in answer and not self.roll_all else answer
        if prompt is None and rng.random() < self.wild:
            return self._wild()
        offered = [(seat, offer) for seat, offers in self.game.pending.actions.items() for offer in offers]
        seat, offer = rng.choices(offered, [self._weight(seat, offer) for seat, offer in offered])[0]
        fields = {name: rng.choice(values) for name, values in offer.choices.items() if values}
        action = {"type": offer.type, "seat": seat} | self._filled(offer.type, seat, fields, offer.choices)
        # An army that will not fit its zone is set down on its owner's word.
        return without_coordinates(action) if rng.random() < self.vague or self.refusals > 300 else action

    def _weight(self, seat, offer):
        if offer.type == "take_shard" and self._within_reach(offer.choices):
            return 100
        if offer.type == "embark_unit" and self._carriers(offer.choices["unit"]):
            return 40
        return _WEIGHTS.get(offer.type, 1)

    def _carriers(self, units):
        return [name for name in units if self.play.held(self.play.units[name])]

    def _within_reach(self, choices):
        eyes = _eyes(self.state)
        pairs = [(bearer, shard) for shard in choices["shard"] for bearer in choices["bearer"]]
        return [pair for pair in pairs if eyes.in_contact(*pair)]

    def _filled(self, kind, seat, fields, choices):
        fill = getattr(self, f"_{kind}", None)
        return fields if fill is None else fill(seat, fields, choices)

    def _upset(self):
        rng, state = self.rng, self.state
        seat, models = rng.choice(state.seats), [name for name, piece in state.board.items() if not piece.bearer]
        if rng.random() < 0.03:
            return {"type": "concede", "seat": seat}
        if state.prompt is not None and rng.random() < 0.8:
            return {"type": "waive_prompt", "seat": state.prompt.seat}
        spot = rng.choice([None, self._anywhere(), position(state.board, rng.choice(layout.SHARDS))])
        return {
            "type": "set_board",
            "seat": seat,
            "pieces": dict.fromkeys(rng.sample(models, min(1, len(models))), spot),
        }

    def _wild(self):
        """Any action about any units, which is mostly illegal."""
        rng, play = self.rng, self.play
        unit, other = (rng.choice(list(play.units.values())) for _ in range(2))
        model, shard = rng.choice(list(play.models)), rng.choice(layout.SHARDS)
        kind = rng.choice(["scout", "move", "run", "charge", "consolidate", "pile_in"])
        actions = [
            {"type": "move_unit", "unit": unit.id, "kind": kind, "target": other.id, "by": self._offset(15)},
            {"type": "move_unit", "unit": unit.id, "to": {model: self._anywhere()}, "touching": [shard, other.id]},
            {"type": "move_unit", "unit": unit.id, "distance": rng.uniform(0, 20), "terrain": "difficult"},
            {"type": "roll_distance", "unit": unit.id, "kind": kind},
            {"type": "take_shard", "seat": play.home(model).seat, "bearer": model, "shard": shard},
            {"type": "embark_unit", "unit": unit.id, "transport": other.id},
            {"type": "disembark_unit", "unit": unit.id},
            {"type": "deploy_unit", "unit": unit.id, "aboard": other.id},
            {"type": "deploy_army", "aboard": {unit.id: other.id}},
            {"type": "join_unit", "character": unit.id, "unit": other.id},
            {"type": "leave_unit", "character": unit.id},
            {"type": "declare_target", "unit": unit.id, "target": other.id, "using": {"bs": 5}},
            {"type": "report_wounds", "unit": play.unit_of(model).id, "models": [model], "by": other.id},
            {"type": "report_damage", "unit": unit.id, "result": "explodes"},
            {"type": "report_combat", "caused": {unit.id: rng.randint(0, 2), other.id: 1}},
            {"type": "sweep_unit", "unit": unit.id, "target": other.id},
            {"type": "take_test", "unit": unit.id, "kind": "pinning"},
            {"type": "report_fall_back", "unit": unit.id},
            {"type": "spend_reroll", "unit": unit.id},
            {"type": "call_strike", "squares": rng.sample(layout.SQUARES, 2)},
        ]
        return {"seat": unit.seat} | rng.choice(actions)

    def _anywhere(self):
        return [round(self.rng.uniform(1, 71), 2), round(self.rng.uniform(1, 47), 2)]

    def _offset(self, most):
        return shifted((0, 0), vector(self.rng.uniform(0, 360), self.rng.uniform(0, most)))

    def _home(self, seat):
        return layout.centre(self.state.setup.table, self.play.squares[seat])

    def _deploy_unit(self, seat, fields, choices):
        unit, rng = self.play.units[fields["unit"]], self.rng
        if "aboard" in fields and unit.type == "infantry" and rng.random() < 0.5:
            return fields
        if rng.random() < (0.5 if unit.rules else 0.05):
            arrival = "deep_strike" if "deep_strike" in unit.rules else rng.choice(["outflank", "reserve"])
            return {"unit": unit.id, "reserve": arrival}
        return {"unit": unit.id, "at": shifted(self._home(seat), self._offset(5)), "facing": rng.randrange(360)}

    def _arrive_unit(self, seat, fields, choices):
        rng, where = self.rng, self.game.prompt.facts.get("where", "")
        (x, y), depth = self._anywhere(), rng.uniform(2, 4.5)
        if not where:
            return fields | {"at": shifted((36, 12), self._offset(12)) if rng.random() < 0.3 else (x, y)}
        if where in ("west", "east"):
            return fields | {"at": (depth if where == "west" else 72 - depth, y)}
        return fields | {"at": (self._home(seat)[0] + rng.uniform(-9, 9), depth if "south" in where else 48 - depth)}

    def _name_desire(self, seat, fields, choices):
        eyes, models = _eyes(self.state), self.play.outermost(self.play.units[fields["unit"]]).models
        gaps = {shard: eyes.gap(models, shard) for shard in choices["shard"]}
        return fields | {"shard": min(gaps, key=lambda shard: gaps[shard].length if gaps[shard] else math.inf)}

    def _choose_boons(self, seat, fields, choices):
        return {"characteristics": self.rng.sample(choices["characteristics"], 3)}

    def _take_shard(self, seat, fields, choices):
        pairs = self._within_reach(choices)
        held = [pair for pair in pairs if self.play.borne(pair[0])]
        return dict(zip(("bearer", "shard"), self.rng.choice(held or pairs), strict=True)) if pairs else fields

    def _roll_distance(self, seat, fields, choices):
        return fields | {"terrain": self.rng.choice(["open", "open", "difficult"])}

    def _move_unit(self, seat, fields, choices):
        """Straight at a shard or an enemy, as far as the unit may go or until it gets there."""
        rng, eyes, unit = self.rng, _eyes(self.state), self.play.units[fields["unit"]]
        kind, own = kind_now(self.state, unit), [eyes.shape(model) for model in unit.models]
        action = {"unit": unit.id, "terrain": "difficult" if rng.random() < 0.05 else "open"}
        enemies = self.play.enemies(unit)
        if kind == "charge" and enemies:
            gaps = {enemy.id: eyes.gap(unit.models, enemy.models) for enemy in enemies}
            action["target"] = min(gaps, key=lambda name: gaps[name].length if gaps[name] else rng.uniform(0, 30))
            goals = [eyes.shape(model) for model in self.play.units[action["target"]].models]
        else:
            goals = self._goals(eyes, unit)
        if None in own + goals or not goals or rng.random() < 0.05:
            return action | {"by": self._offset(3)}
        start, goal = min(((a, b) for a in own for b in goals), key=lambda pair: math.dist(*(s.centre for s in pair)))
        span = eyes.gap(start, goal)
        room = span.length if start.outline or goal.outline else travel_to_contact(start, goal.centre, goal, 0.05)
        if kind != "charge" and rng.random() < 0.3:
            room = max(0, room - 1.5)
        limit = allowance(self.play, unit, kind) if self.play.held(unit) else cap_left(eyes, unit)
        end = toward(start.centre, goal.centre, min(room, limit, allowance(self.play, unit, kind)))
        by = shifted(end, (-start.centre[0], -start.centre[1]))
        if rng.random() < 0.2:
            return action | {"to": {model: shifted(eyes.position(model), by) for model in unit.models}}
        return action | {"by": by}

    def _goals(self, eyes, unit):
        play = self.play
        duty = play.duty(play.passengers(unit) or unit)
        if play.is_frenzied(unit):
            return [eyes.shape(model) for enemy in play.enemies(unit) for model in enemy.models]
        shards = duty.targets if duty else [shard for shard in layout.SHARDS if shard not in play.held(unit)]
        return [footprint(eyes, shard) for shard in shards if shard in layout.SHARDS]

    def _embark_unit(self, seat, fields, choices):
        return fields | {"unit": self.rng.choice(self._carriers(choices["unit"]) or choices["unit"])}

    def _disembark_unit(self, seat, fields, choices):
        """In a file along one side of the hull."""
        unit = self.play.units[fields["unit"]]
        hull = self.state.board[self.play.outermost(unit).models[0]]
        if hull.at is None:
            return fields
        bearing = hull.facing + self.rng.choice([90, 270])
        middle = shifted(hull.at, vector(bearing, hull.radius + 0.9))
        pitch = max(2 * self.play.piece(model).radius for model in unit.models) + 0.01
        places = ((index - (len(unit.models) - 1) / 2) * pitch for index in range(len(unit.models)))
        return fields | {
            "to": {m: shifted(middle, vector(bearing + 90, at)) for m, at in zip(unit.models, places, strict=True)}
        }

    def _report_wounds(self, seat, fields, choices):
        models = self.play.units[fields["unit"]].models
        saves = [{"kind": self.rng.choice(["armour", "invulnerable", "cover"])}] * self.rng.randint(0, 1)
        return fields | {"models": self.rng.sample(models, 1), "saves": saves}

    def _report_damage(self, seat, fields, choices):
        cursed = [name for name in choices["unit"] if self.play.aboard(self.play.units[name])]
        fields |= {"unit": self.rng.choice(cursed or choices["unit"])}
        return fields | {"result": self.rng.choice(["shaken", "stunned", "immobilised", "wrecked", "explodes"])}

    def _report_combat(self, seat, fields, choices):
        return {
            "caused": {name: self.rng.randint(0, 2) for name in self.play.combat(self.play.units[fields["caused"]])}
        }

    def _take_test(self, seat, fields, choices):
        return fields | {
            "kind": self.rng.choice(["morale", "pinning", "leadership"]),
            "modifier": self.rng.randint(-2, 0),
        }

    def _call_strike(self, seat, fields, choices):
        first = fields["squares"]
        squares = [first, self.rng.choice([other for other in layout.SQUARES if layout.adjacent(first, other)])]
        aims = [shifted(layout.centre(self.state.setup.table, square), self._offset(12)) for square in squares]
        return {"squares": squares, "aims": aims}

    def _end_phase(self, seat, fields, choices):
        return {"obstacle": "models_in_the_way"} if self.rng.random() < 0.1 + self.refusals / 5 else {}

    _end_player_turn = _end_phase


def assert_sound(game):
    """What must hold after every action, whatever has been played."""
    state, play = game.state, game.state.play
    if state.outcome is not None:
        assert state.outcome.placing.keys() == state.score.keys()
        return
    appearing = state.turn < 2 or (state.turn, state.phase) == (2, "start_of_turn")
    shards = {name for name, piece in state.board.items() if piece.marker}
    assert shards == set(layout.SHARDS) or (appearing and shards == set(layout.DAUGHTERS))
    assert state.board.keys() - shards == {model for unit in play.on_table() for model in unit.models}
    assert state.score == {seat: sum(play.holder(s).seat == seat for s in play.holdings) for seat in state.score}
    for shard in shards:
        holding, carried_by = play.holdings.get(shard), state.board[shard].bearer
        if holding is None or not play.models[holding.bearer].wounds:
            assert carried_by is None
            assert holding is None or state.agenda, "a dead bearer still holds a shard"
        else:
            assert holding.bearer in play.units[holding.unit].models
            assert carried_by in play.outermost(play.units[holding.unit]).models
    if not state.agenda and state.setup.mode == "enforce":
        eyes = _eyes(state)
        for a, b in play.together:
            in_one_unit = a in play.holdings and play.holder(a) == play.holder(b)
            assert in_one_unit or eyes.in_contact(footprint(eyes, a), footprint(eyes, b)) is not False
        assert all(len(play.held(unit)) <= 2 for unit in play.units.values())
    assert bool(state.agenda) == (state.prompt is not None)
    assert state.prompt is not None or (state.active in state.seats and not play.fallen)
