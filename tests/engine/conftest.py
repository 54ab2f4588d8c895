import pytest

from tests.support.table import Game


@pytest.fixture
def rolling_off():
    """Football, waiting for red's D10."""
    return Game({"mission": "football"})


@pytest.fixture
def kick_off():
    """Builds a game of Football in turn 1, with R1 at (20, 20) and nobody else's position known."""

    def build(**setup):
        game = Game({"mission": "football", **setup})
        game.roll(8)
        game.roll(3)
        game.play({"type": "place_altar", "seat": "red", "at": [36, 12]})
        game.play({"type": "place_altar", "seat": "blue", "at": [36, 36]})
        game.choose("red")
        game.play({"type": "end_deployment", "seat": "red"}, {"type": "end_deployment", "seat": "blue"})
        game.play({"type": "set_board", "seat": "red", "pieces": {"R1": [20, 20]}})
        return game

    return build
