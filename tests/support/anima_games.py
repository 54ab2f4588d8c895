"""Games of Football and Leaders, played up to the point at which a test begins. R models are red's, B models blue's."""

import json
from pathlib import Path

from tests.support.table import Game

EXAMPLES = Path(__file__).parents[2] / "examples"
RED_ALTAR, BLUE_ALTAR, SPOT = (36, 12), (36, 36), (36, 24)


def example(name):
    return json.loads((EXAMPLES / f"{name}.json").read_text(encoding="utf-8"))


def seat_of(model):
    return "red" if model.startswith("R") else "blue"


def act(action, model, **fields):
    """An action with a model, posted by its owner unless `seat` says otherwise."""
    return {"type": action, "seat": seat_of(model), "model": model} | fields


def red(action, **fields):
    return {"type": action, "seat": "red"} | fields


def blue(action, **fields):
    return {"type": action, "seat": "blue"} | fields


def walk(model, to=None, **fields):
    return act("move", model, kind="walk", to=to, **fields)


def kill(model, source="ranged", **fields):
    return act("lose_lp", model, lp=10, source=source, **fields)


END_TURN = (red("end_turn"), blue("end_turn"))


class AnimaGame(Game):
    def __init__(self, mission, cards, **setup):
        """`cards` gives each model's differences from the usual card; None is the stock parties."""
        if cards is not None:
            setup["seats"] = [
                {
                    "seat": seat,
                    "roster": {"units": [{"id": m, "models": [cards[m]]} for m in cards if seat_of(m) == seat]},
                }
                for seat in ("red", "blue")
            ]
        super().__init__({"mission": mission} | setup)

    def model(self, model):
        return next(each for each in self.view.models if each.id == model)

    def at(self, piece):
        return self.state.board[piece].at

    def offered(self, seat):
        return {offer.type: offer.choices for offer in self.pending.actions[seat]}

    def value(self, clause, code=None):
        """What the latest ruling under a clause measured."""
        return self.ruling(clause, code).measurements[0].value

    def outcome_of(self, action, clause, code=None):
        """Whether the action is accepted, and what the clause measured. Only that clause may refuse it."""
        decision = self.attempt(action)
        assert not decision.refused or {each.clause for each in decision.rulings} <= {clause, "F13", "FA23"}
        return not decision.refused, self.value(clause, code)

    def stand(self, positions):
        """Finish deployment, and have the models stand like this in the first turn."""
        self.play(red("end_deployment"), blue("end_deployment"))
        self.play(red("set_board", pieces={model: at for model, at in positions.items() if at}))
        return self

    @property
    def score(self):
        return tuple(self.state.score.values())


def football_at_altars(cards=None, **setup):
    """Red has won the roll-off."""
    game = AnimaGame("football", cards, **setup)
    game.roll(8)
    game.roll(3)
    return game


def football_at_deployment(cards=None, **setup):
    """Red deploys first, along the south edge."""
    game = football_at_altars(cards, **setup)
    game.play(red("place_altar", at=RED_ALTAR), blue("place_altar", at=BLUE_ALTAR), red("choose", choices=["red"]))
    return game


def football(positions, cards=None, carrier=None, **setup):
    """Turn 1 with these models only, all on full AP. Blue has a model far away if none is named."""
    positions = positions if any(seat_of(model) == "blue" for model in positions) else positions | {"B9": (70, 46)}
    game = football_at_deployment({model: {} for model in positions} | (cards or {}), **setup)
    if carrier is None:
        return game.stand(positions)
    game.stand({carrier: SPOT}).play(act("pick_up", carrier), act("gain_ap", carrier, ap=1))
    game.play(red("set_board", pieces=positions))
    return game


def leaders_at_deployment(cards=None, **setup):
    """Red has won the roll-off and taken the south edge. With the stock parties R1 and B2 lead."""
    game = AnimaGame("leaders", cards, **setup)
    game.roll(9)
    game.roll(4)
    game.choose("south")
    return game


def leaders(positions, cards=None, **options):
    """Turn 1 of a one-turn game, unless `turns` says otherwise."""
    return leaders_at_deployment(cards, options={"turns": 1} | options).stand(positions)
