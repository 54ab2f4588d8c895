"""Three missions that were made up in prose, with no thought for the format, and a game of each worked by hand."""

from pathlib import Path

from letopis.formats.mission_file import read_mission
from tests.missions.declared.scenes import Scene, Seat, blue, green, red, unit
from tests.support.file_missions import game_of

violet, orange = Seat("violet"), Seat("orange")


class ClubGame(Scene):
    def __init__(self, name, **request):
        self.game = game_of(read_mission((Path(__file__).parent / "club" / f"{name}.toml").read_bytes()), request)

    def draws(self, *cards):
        for card in cards:
            self.play(Seat(self.prompt.seat).roll(faces=[self.prompt.facts["among"].index(f"orders.{card}") + 1]))
        return self

    def held(self, **places):
        return self.holders(**{place: seat for seat, names in places.items() for place in names.split()})


def test_signal_fires():
    game = ClubGame("signal-fires")
    # Round 1. Red shuffles Storm back and holds the centre. Blue kills a character and another unit: 4 + 2 x 2.
    game.draws("storm", "centre", "raid").play(red.finish_turn(), red.attest(number=0)).held(red="Centre")
    game.play(red.decline()).draws("assassin", "butcher")
    game.play(blue.report_kill(tags=["character"]), blue.report_kill(), blue.finish_turn())
    assert game.score == (3, 8)
    # Round 2. Red has three beacons at 2, storms East for 4, and has two raiders for 4. Blue has one beacon.
    game.draws("storm").held(red="Centre", blue="East North")
    game.play(red.finish_phase()).held(red="West Centre South", blue="East North")
    game.play(red.finish_turn()).held(red="West Centre South East", blue="North").play(red.attest(number=2))
    game.draws("raid", "centre").play(blue.finish_phase()).held(red="West Centre South East", blue="North")
    game.play(blue.finish_turn(), blue.attest(number=0)).held(red="West Centre South East", blue="North")
    game.play(blue.choose(choices=["orders.raid"]))
    assert game.score == (17, 10)
    # Round 3. Red's four beacons at 3 are cut to the 7 that are left of 13, and its three kills to 5.
    game.draws("butcher").play(red.finish_phase()).held(red="West Centre South East", blue="North")
    game.play(red.report_kill(), red.report_kill(), red.report_kill(), red.finish_turn())
    assert game.score == (29, 10)
    # Blue scores as its turn ends: two beacons at 3, 4 for storming the centre and 3 for holding it.
    game.held(red="West Centre South East", blue="North")
    game.play(blue.finish_turn()).held(red="West South East", blue="North Centre")
    game.play(red.attest(holds=True), blue.attest(holds=False))
    assert (game.score, game.state.outcome.winner, game.view.grade) == ((31, 23), "red", "major")


def the_ledger(thieves):
    seats = [{"seat": "red", "roster": thieves and {"units": thieves}}, {"seat": "blue"}]
    return ClubGame("the-ledger", seats=seats).play(blue.commit_choice(options=["ledger.oak"]))


def test_the_ledger():
    gang = [("R1", "boss", 1, 90), ("R2", "burglar", 1, 60), ("R3", "burglar", 2, 70)]
    game = the_ledger([unit(id, tag, models=models, numbers={"cost": cost}) for id, tag, models, cost in gang])
    assert game.refusal(red.take_marker(place="Oak", unit="R1")) == "able"
    game.play(red.take_marker(place="Oak", unit="R2"), red.take_marker(place="Iron", unit="R3"))
    assert "leave_table" not in game.offered("red")
    assert game.refusal(red.leave_table(unit="R2")) == "allowed"
    game.round()
    # The gate begins at y = 32, and a unit must be within 1″ of it.
    assert "leave_table" in game.offered("red")
    assert "leave_table" not in game.offered("blue")
    assert game.play(red.stands(R2=[18, 28])).refusal(red.leave_table(unit="R2")) == "way_out"
    game.play(red.stands(R2=[18, 31]), red.leave_table(unit="R2"), red.finish_turn(), blue.report_kill(unit="R1"))
    assert game.round().score == (0, 5)
    # A 4 is too little in round 3, and enough in round 4. The iron box is still on the table, and counts for nothing.
    game.round().play(blue.roll(faces=[4]))
    game.play(blue.report_kill(unit="R3", models=1)).round().play(blue.roll(faces=[4]), blue.reveal_choice())
    assert (game.score, game.state.outcome.winner, game.state.turn) == ((2 + 5 + 1, 5), "red", 4)


def test_thieves_with_no_roster_say_what_they_took_along():
    game = the_ledger(None).play(red.take_marker(place="Oak"), red.take_marker(place="Iron")).round()
    game.play(red.leave_table(numbers={"cost": 40}))
    assert set(game.prompt.options) == {"Oak", "Iron"}
    game.play(red.attest(choices=["Iron"]), red.attest(number=2))
    assert game.offered("red")["drop_marker"] == {"place": ("Oak",)}
    game.play(red.call_time(), blue.reveal_choice())
    assert game.score == (2, 0)


def test_tsar_gory():
    seats = [{"seat": seat} for seat in ("red", "blue", "green", "violet", "orange")]
    game = ClubGame("tsar-gory", seats=seats, options={"nalog": True})

    def turn(seat, victim, models, hill, **mines):
        game.play(*[seat.report_kill(owner=victim, models=models)] * bool(victim), seat.finish_turn())
        game.held(**{"red": "A B", "blue": "C", "green": "D"} | mines).holders(G=hill)

    # Blue's two kills are of the leader. Green's is of red, who leads no longer.
    turn(red, None, 0, "red")
    turn(blue, "red", 2, None)
    turn(green, "red", 1, None)
    turn(violet, "green", 1, "violet")
    turn(orange, "red", 2, "violet")
    assert game.score == (1, 2, 0, 1, 0)
    # Red kills two of the leader, which also avenges the two that it has just lost. Blue's one does not avenge its two.
    turn(red, "blue", 2, "violet")
    turn(blue, "red", 1, "violet")
    turn(green, None, 0, "violet")
    turn(violet, None, 0, "violet")
    assert game.score == (5, 3, 0, 4, 0)
    # Red has paid the tax twice. Of 7 gold, 2 are worth 2.86 points and 1 is worth 1.43.
    turn(orange, None, 0, "violet", red="B", orange="A")
    assert tuple(game.view.tallies["zoloto"].values()) == (2, 2, 2, 0, 1)
    assert (game.score, game.state.outcome.winner) == ((8, 6, 3, 4, 1), "red")
