"""Small missions, each written for one test."""

from letopis.formats.mission_file import read_mission
from tests.support.file_missions import game_of
from tests.support.random_player import assert_worded

WELLS = "[places.wells]\nmarkers = { A = [12, 24], B = [24, 24], C = [36, 24] }\n"
HELD = '[counts]\nheld = { held = "wells" }\n'


def source(body, *rules, top="rounds = 3"):
    """Each rule is its keys, parted by semicolons. It is given a text, and clauses R1, R2 and so on."""
    written = (
        f'[[rule]]\nclause = "R{number}"\ntext = "Rule {number}."\n' + rule.replace("; ", "\n")
        for number, rule in enumerate(rules, 1)
    )
    return "\n".join(('format = 1\nid = "test"\ntitle = "Test"', top, body, *written)).encode()


def unit(id, *tags, **fields):
    return {"id": id, "tags": tags, **fields}


class Scene:
    """A game in which everything said has words. An action is `red.report_kill(unit="B1")`."""

    def __init__(self, body, *rules, top="rounds = 3", rosters=(), dice=None, **request):
        if rosters:
            seats = zip(("red", "blue", "green"), rosters, strict=False)
            request["seats"] = [{"seat": seat, "roster": units and {"units": units}} for seat, units in seats]
        self.game = game_of(read_mission(source(body, *rules, top=top)), request, dice=dice)
        assert_worded(self.game)

    def __getattr__(self, name):
        return getattr(self.game, name)

    @property
    def score(self):
        return tuple(self.state.score.values())

    def play(self, *actions, **context):
        for action in actions:
            self.game.play(action, **context)
            assert_worded(self.game)
        return self

    def refusal(self, action):
        [violation, *_] = self.game.refuse(action).values()
        assert_worded(self.game)
        return violation.code or violation.clause

    def round(self):
        """End each turn that is left in the round."""
        number = self.state.turn
        while self.state.turn == number and self.state.active and self.prompt is None:
            self.play(Seat(self.state.active).finish_turn())
        return self

    def holders(self, **holders):
        return self.play(Seat(self.prompt.seat).name_holders(holders=holders))

    def offered(self, seat):
        return {offer.type: offer.choices for offer in self.pending.actions[seat]}


class Seat:
    def __init__(self, name):
        self._name = name

    def __getattr__(self, type):
        return lambda **fields: {"type": type, "seat": self._name, **fields}

    def stands(self, **pieces):
        return self.set_board(pieces={piece.replace("_", "."): at for piece, at in pieces.items()})


red, blue, green = Seat("red"), Seat("blue"), Seat("green")
