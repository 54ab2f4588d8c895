"""Positions to ask one question of. They are reached by play: a judge waives whatever a scene does not need.

Red sits in the south-west, blue in the south-east and green in the north, and they play in that order.
"""

from letopis.engine.board import position
from letopis.missions.wh40k.profile import profile
from tests.support.table import CITED, Game

CENTRAL, WEST, EAST = "central_shard", "west_shard", "east_shard"
BASE = 25 / 25.4
"""Between the centres of two 25 mm bases that touch."""

_PARKING = {"red": (6, 8), "blue": (58, 8), "green": (34, 36)}


def squad(size=3, rules=(), **fields):
    """A unit of like models, with the characteristics of the worked game unless they are given."""
    unit = {name: fields.pop(name) for name in ("type", "move", "reserve") if name in fields}
    return unit | {"rules": list(rules), "models": [fields] * size}


def vehicle(rules=(), type="vehicle", **fields):
    return {"type": type, "rules": list(rules), "models": [{"vehicle": {"capacity": 10} | fields}]}


def hero(**fields):
    return squad(1, ["independent_character"], **fields)


class Table(Game):
    def act(self, kind, /, seat=None, **fields):
        """An action by the seat that is asked or, failing that, whose turn it is."""
        return {"type": kind, "seat": seat or (self.prompt.seat if self.prompt else self.state.active), **fields}

    def do(self, kind, /, seat=None, **fields):
        self.play(self.act(kind, seat, **fields))
        return self

    def refusal(self, kind, /, seat=None, **fields):
        """The clauses that an action breaks."""
        return set(self.refuse(self.act(kind, seat, **fields)))

    def throw(self, *rolls):
        """Answer prompts for dice in turn: 34 is a 3 and a 4."""
        for roll in rolls:
            self.roll(*map(int, str(roll)))
        return self

    def stand(self, **spots):
        """Set the board. A unit's name stands for its models, in a row eastward 1.5 inches apart."""
        pieces = {}
        for name, at in spots.items():
            models = self.unit(name).models if name in self.state.play.units else [name]
            pieces |= {model: at and (at[0] + 1.5 * index, at[1]) for index, model in enumerate(models)}
        return self.do("set_board", self.state.seats[0], pieces=pieces)

    def waive(self):
        while self.prompt is not None and self.state.outcome is None:
            self.do("waive_prompt")
        return self

    def until(self, turn=None, seat="red", phase="movement", asked=None):
        """Waive and pass up to a phase, or up to a prompt under the clause `asked`."""
        while True:
            state = self.state
            if asked and self.prompt and self.prompt.clause == asked and turn in (None, state.turn):
                return self
            if not asked and not self.prompt and (state.turn, state.active, state.phase) == (turn, seat, phase):
                return self
            if self.prompt:
                self.do("waive_prompt")
            else:
                far = not asked and (state.turn, state.active) != (turn, seat)
                ending = "end_player_turn" if far else "end_phase"
                self.play(self.act(ending, obstacle="terrain_in_the_way"), waived=frozenset({"S39", "S84"}))

    def unit(self, name):
        return self.state.play.units[name]

    def at(self, piece):
        return position(self.state.board, piece)

    def profile(self, model):
        return profile(self.state.play, model)

    def bearer(self, shard):
        holding = self.state.play.holdings.get(shard)
        return holding and holding.bearer

    def cited(self, clause, code=None):
        """The rulings under a clause since the scene was set."""
        return [each for each in self.rulings if each.clause == clause and code in (None, each.code)]

    @property
    def asked(self):
        return self.prompt and (self.prompt.clause, self.prompt.seat)

    def set(self):
        """What led up to the scene is no evidence for the test."""
        self.rulings, self.reload = [], True
        CITED.clear()
        return self


def new_game(red=None, blue=None, green=None, **setup):
    armies = {"red": red, "blue": blue, "green": green}
    seats = [{"seat": seat, "roster": {"units": units or [squad(), squad(2)]}} for seat, units in armies.items()]
    return Table({"mission": "shards", "seats": seats, **setup}, reload=False)


def seated(**setup):
    """Red is about to deploy."""
    game = new_game(**setup).throw(6, 5, 4).do("take_square", square="south_west")
    return game.do("take_square", square="south_east").set()


def scene(turn=3, seat="red", phase="movement", *, asked=None, holds=None, aboard=None, at=None, **setup):
    """A game at some phase. Units stand in their own squares unless they are `at` some point.

    `holds` gives the bearer of each shard that was picked up in turn 2, and `aboard` the units that embarked then.
    """
    game = seated(**setup)
    game.reload = False
    for _ in range(3):
        game.do("deploy_army")
    for owner, (x, y) in _PARKING.items():
        units = [unit.id for unit in game.state.play.army(owner) if unit.station == "table"]
        game.stand(**{name: (x, y + 3.5 * index) for index, name in enumerate(units)})
    for owner in _PARKING if holds or aboard else ():
        game.until(2, owner)
        for shard, bearer in (holds or {}).items():
            if game.state.play.home(bearer).seat == owner:
                game.stand(**{shard: game.at(bearer)}).waive().do("take_shard", bearer=bearer, shard=shard).waive()
        for unit, transport in (aboard or {}).items():
            if game.unit(unit).seat == owner:
                game.stand(**{unit: None}).do("embark_unit", unit=unit, transport=transport).waive()
    game.until(turn, seat, phase, asked)
    if at:
        game.stand(**at)
    return game.set()


def gifted(gift, *dice, **setup):
    """The end of turn 2, just after the first gift was rolled. By default R1a bears the west shard."""
    return scene(2, asked="S45", **{"holds": {WEST: "R1a"}} | setup).throw(gift, *dice)


def subjugated(result, **setup):
    """Turn 3, just after R1 failed its test, unhurt, and rolled this on the table."""
    options = {"subjugation_wounds": False} | setup.pop("options", {})
    return scene(3, asked="S62", options=options, **{"holds": {WEST: "R1a"}} | setup).throw(666, result)


def melee(seat="red", **setup):
    """R1 and B1 are locked in the Assault phase of turn 3, after a charge by `seat`."""
    game = scene(3, seat, "assault", **setup)
    reach = game.state.board[game.unit("R1").models[0]].radius + game.state.board[game.unit("B1").models[0]].radius
    charger, target, way = ("R1", "B1", 1) if seat == "red" else ("B1", "R1", -1)
    game.stand(**{target: (30, 30), charger: (30, 30 - way * (3 + reach))})
    return game.do("move_unit", unit=charger, target=target, by=(0, 3 * way)).waive()


def area(kind):
    return {"terrain": [{"id": "patch", "kind": kind, "polygon": [[0, 20], [30, 20], [30, 22], [0, 22]]}]}


def riding(turn=3, seat="blue", phase="shooting", **setup):
    defaults = {"red": [squad(), vehicle(front=14, rear=9)], "holds": {WEST: "R1a"}, "at": {"R2": (20, 20)}}
    return scene(turn, seat, phase, aboard={"R1": "R2"}, **defaults | setup)
