"""The tutorial's event on paper: what its pack makes of the scores, with none of the product's code."""

from fractions import Fraction
from statistics import mean


def battle_points(scored, conceded):
    """The 20-0 scale: 10 each up to a margin of 5, then a point changes hands for every 5 more."""
    swing = min(10, max(0, abs(scored - conceded) - 1) // 5)
    return 10 + swing if scored > conceded else 10 - swing


class Reckoning:
    def __init__(self, names):
        self.games = {name: [] for name in names}
        self.painting = {}

    def record(self, score):
        for (name, scored), (opponent, conceded) in (score.items(), reversed(score.items())):
            assert opponent not in self.opponents(name), "a rematch"
            self.games[name].append((opponent, scored, conceded))

    def opponents(self, name):
        return [opponent for opponent, _, _ in self.games[name]]

    def game_points(self, name):
        return sum(battle_points(scored, conceded) for _, scored, conceded in self.games[name])

    def points(self, name):
        return self.game_points(name) + self.painting.get(name, 0)

    def schedule(self, name):
        return mean(Fraction(self.game_points(each), len(self.games[each])) for each in self.opponents(name))

    def merits(self, name):
        """Points, then the default tiebreaks: strength of schedule, the opponents' own, and the score difference."""
        difference = sum(scored - conceded for _, scored, conceded in self.games[name])
        return self.points(name), self.schedule(name), mean(map(self.schedule, self.opponents(name))), difference

    def order(self):
        assert len({self.merits(name) for name in self.games}) == len(self.games), "only lots could part two players"
        return sorted(self.games, key=self.merits, reverse=True)
