"""A seeded player of Football and Leaders. It takes what `pending` offers, and aims its moves by the board."""

import math
import random

import msgspec

from letopis.engine.board import position
from letopis.engine.game import decide
from letopis.engine.geometry import rounded, toward
from letopis.engine.referee import Context
from letopis.missions.catalogue import AnyAction
from tests.support.random_player import play_at_random, seeded_dice
from tests.support.table import Game

POSITIONS = ("at", "to", "via")
_WEIGHTS = {"move": 30, "pick_up": 80, "pass": 25, "intercept": 3, "lose_lp": 2, "end_turn": 2, "deploy": 12}
_WEIGHTS |= {"infiltrate": 12, "reveal": 3, "release": 3, "revive": 2, "slay": 0.4, "place_counter": 0.3}
_WEIGHTS |= {"displace": 2, "hypnotise": 0.5, "spend_ap": 0.5, "gain_ap": 3}
_PARTY = [
    {"level": 55, "interception_reach": 4},
    {"level": 55, "base": 50, "deployment": "advanced", "control_zone": 12},
    {"base": 40, "deployment": "infiltrate", "max_ap": 5, "interception_reach": 4},
    {"lp": None, "level": 20, "flies": True},
    {"summon": True, "level": 90, "lp": 4},
]
_OPTIONS = {
    "football": {"altar_distance": ["exactly", "at_least"], "pick_up": ["in_contact", "after_move"]},
    "leaders": {"zone_points": [1, 0], "zone_counted": ["end_of_turn", "any_time"], "succession": [False, True]},
}


def random_setup(mission, seed, **fields):
    """Five turns, with every kind of model, a wall, and options drawn by the seed."""
    rng = random.Random(seed)
    roster = {"units": [{"models": [model]} for model in _PARTY]}
    return {
        "mission": mission,
        "seats": [{"seat": seat, "roster": roster} for seat in ("red", "blue")],
        "table": {"width": 48, "depth": 36, "terrain": [{"id": "wall", "polygon": [[14, 17], [18, 17], [18, 19]]}]},
        "options": {"turns": 5} | {name: rng.choice(values) for name, values in _OPTIONS[mission].items()},
    } | fields


def random_game(mission, seed, *, positions=1.0, check=None, reload=False, **fields):
    """A finished game of `random_setup`. `positions` is the share of actions that give their coordinates."""
    game = Game(random_setup(mission, seed, **fields), dice=seeded_dice(seed), reload=reload)
    return play_at_random(game, random.Random(seed), lambda *turn: propose(*turn, positions=positions), check)


def propose(game, offers, rng, *, positions=1.0):
    """One of the offers made into an action, which is often but not always legal."""
    # Ending deployment, like setting the board, would leave positions unknown.
    barred = ("concede", "set_board", *(("end_deployment",) if positions == 1 else ()))
    open_to = [(seat, offer) for seat, each in offers.items() for offer in each if offer.type not in barred]
    seat, offer = rng.choices(open_to, [_WEIGHTS.get(offer.type, 1) for _, offer in open_to])[0]
    action = {"type": offer.type, "seat": seat} | {name: rng.choice(values) for name, values in offer.choices.items()}
    action |= _details(game, action, rng)
    return action if rng.random() < positions else without_coordinates(action)


def without_coordinates(action):
    bare = {name: value for name, value in action.items() if name not in POSITIONS}
    return bare | {"counters": [None] * len(action["counters"])} if "counters" in action else bare


def blind_version(action, game):
    """What a table that keeps no positions posts in place of this action, given the true game before it."""
    if action["type"] == "place_artifact":
        return []
    if action["type"] != "pass":
        return [without_coordinates(action)]
    after = decide(game.mission, game.state, msgspec.convert(action, AnyAction), Context(0)).state
    ready = [
        model
        for model in game.view.models
        if model.seat != action["seat"] and model.status == "on_table" and model.ap and model.lp
        if not model.controller
    ]
    # The board showed that nobody could intercept. Without it the defender is asked, and says so.
    return [action, {"type": "decline", "seat": ready[0].seat}] if ready and after.prompt is None else [action]


def with_distances(action, game):
    """Like `blind_version`, from a table that states every distance that it can."""
    told, state, kind = blind_version(action, game), game.state, action["type"]
    if kind == "move":
        told[0]["distance"] = math.dist(_where(state, action["model"]), action["to"])
    elif kind == "pass":
        told[0] = told[0] | {"distance": _gap(state, action["model"], state.board[action["receiver"]])}
    elif kind == "place_altar":
        told[0]["from_centre"] = math.dist(action["at"], state.setup.table.centre)
    elif kind == "deploy":
        radius = state.play.models[action["model"]].piece(None).radius
        told[0]["from_centre"] = max(0, math.dist(action["at"], state.setup.table.centre) - radius)
    return told


def _gap(state, model, other):
    return max(0, math.dist(_where(state, model), other.at) - state.board[model].radius - other.radius)


def _details(game, action, rng):
    state, model = game.state, action.get("model")
    match action["type"]:
        case "place_altar":
            return {"at": _around(state.setup.table.centre, 12, rng)}
        case "deploy" if model in getattr(game.view, "leaders", {}).values():
            return {"at": _around(state.setup.table.centre, rng.uniform(9, 12), rng)}
        case "deploy":
            deep = state.play.models[model].card.deployment == "advanced"
            return {"at": _from_edge(state, action["seat"], rng.uniform(1, 19 if deep else 3.5), rng)}
        case "infiltrate":
            return {"counters": [_anywhere(state, rng), _anywhere(state, rng)], "real": rng.randint(1, 2)}
        case "reveal" if state.play.models[model].counters:
            return {"counter": rng.randint(1, 2)}
        case "move" if action["kind"] == "free" and rng.random() < 0.7:
            return {"kind": "run", "to": _destination(state, model, "run", rng)}
        case "move":
            return {"to": _destination(state, model, action["kind"], rng)}
        case "displace":
            model = _carrier_or(game, model, rng)
            return {"model": model, "to": _around(_landmark(state, model, rng), rng.uniform(0, 3), rng)}
        case "place_counter" | "revive" | "summon":
            return {"at": _around(state.setup.table.centre, rng.uniform(0, 15), rng)}
        case "place_artifact":
            carrier = state.board[game.prompt.subjects[0]]
            return {"at": _around(_where(state, carrier.id), carrier.radius + rng.uniform(0, 0.8), rng)}
        case "spend_ap" | "gain_ap":
            return {"ap": rng.randint(1, 2)}
        case "gain_lp":
            return {"lp": rng.randint(1, 6)}
        case "lose_lp":
            return {"lp": rng.choice([3, 10]), "stays": rng.random() < 0.2} | _harm(game, model, rng)
        case "slay":
            return _harm(game, model, rng)
    return {}


def _carrier_or(game, model, rng):
    """Most things are done to the carrier, which has the most rules."""
    return (rng.random() < 0.6 and getattr(game.view, "carrier", None)) or model


def _harm(game, model, rng):
    victim = _carrier_or(game, model, rng)
    if (enemy := _nearest_enemy(game.state, victim)) is None:
        return {"model": victim}
    is_close = math.dist(_where(game.state, victim), _where(game.state, enemy.id)) < 2
    return {"model": victim, "by": enemy.id} | ({"source": "melee"} if is_close else {})


def _destination(state, model, kind, rng):
    start, card = _where(state, model), state.play.models[model].card
    if kind == "charge" and (enemy := _nearest_enemy(state, model)):
        return rounded(toward(_where(state, enemy.id), start, enemy.radius + state.board[model].radius))
    target = _around(_landmark(state, model, rng), rng.uniform(0, 1.3), rng)
    reach = {"free": 2, "walk": card.walk}.get(kind, card.run) * rng.choice([1, 1, 1, 1.1])
    return rounded(toward(start, target, min(reach, math.dist(start, target))))


def _landmark(state, model, rng):
    """The artifact or, for the team that has it, an altar; failing those, the middle of the table."""
    artifact = state.board.get("artifact")
    if artifact is None:
        return _around(state.setup.table.centre, rng.uniform(0, 9), rng)
    if artifact.bearer is None or state.board[artifact.bearer].seat != state.board[model].seat:
        return _where(state, "artifact")
    altars = [piece for piece in state.board.values() if piece.kind == "altar"]
    aim = rng.choices(altars, [1 if altar.seat == state.board[model].seat else 5 for altar in altars])[0]
    return _where(state, aim.id)


def _nearest_enemy(state, model):
    seat, at = state.play.models[model].seat, _where(state, model)
    enemies = [piece for piece in state.board.values() if not piece.marker and piece.seat != seat]
    return min(enemies, key=lambda piece: math.dist(_where(state, piece.id), at), default=None)


def _where(state, piece):
    return position(state.board, piece) or state.setup.table.centre


def _around(centre, distance, rng):
    angle = rng.uniform(0, math.tau)
    return rounded((centre[0] + distance * math.cos(angle), centre[1] + distance * math.sin(angle)))


def _anywhere(state, rng):
    return rounded((rng.uniform(0, state.setup.table.width), rng.uniform(0, state.setup.table.depth)))


def _from_edge(state, seat, depth, rng):
    (x, y), table = _anywhere(state, rng), state.setup.table
    spots = {
        "south": (x, depth),
        "north": (x, table.depth - depth),
        "west": (depth, y),
        "east": (table.width - depth, y),
    }
    return rounded(spots[state.play.edges[seat]])
