from collections import Counter
from itertools import combinations
from random import Random

import pytest

from letopis.tournament.events import Relaxation
from letopis.tournament.pairing.draw import PairingDraw
from letopis.tournament.registration import NewPlayer, drop_player, enter_players, return_player
from tests.support.club import Club


def meetings(tables):
    return Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))


def met_so_far(club):
    return meetings(table.players for _, table in club.state.tables())


def fresh_round_exists(players, size, met):
    """Brute force: tries every set of byes, and every table for the first player left."""

    def can_seat(left):
        return not left or any(
            not any(pair in met for pair in meetings([(left[0], *others)]))
            and can_seat([player for player in left[1:] if player not in others])
            for others in combinations(left[1:], size - 1)
        )

    return any(
        can_seat([player for player in players if player not in byes])
        for byes in combinations(players, len(players) % size)
    )


@pytest.mark.parametrize(("size", "fields"), [(2, range(2, 11)), (3, range(3, 14))])
def test_no_rematch_is_paired_when_a_round_without_one_exists(size, fields):
    outcomes = Counter()
    for players in fields:
        for seed in range(3):
            club, random = Club(players, seed=f"s{seed}"), Random(seed)
            for _ in range(players // (size - 1) + 1):
                met = met_so_far(club)
                possible = fresh_round_exists(list(club.state.players), size, met)
                seating, relaxed = club.play_drawn(size, random)
                rematches = {pair for pair in meetings(seating.tables) if pair in met}
                assert (not rematches) == possible
                assert {frozenset(each.players) for each in relaxed if each.rule == "no_rematch"} == rematches
                seated = [player for table in seating.tables for player in table]
                assert sorted([*seated, *seating.byes]) == sorted(club.state.players)
                assert len(seating.byes) == players % size
                outcomes[possible] += 1
    assert outcomes[True] > 50 and outcomes[False] > 20


@pytest.mark.parametrize("seed", range(10))
def test_27_players_meet_no_opponent_twice_in_three_rounds_at_tables_of_three(seed):
    club, random = Club(27, seed=f"s{seed}"), Random(seed)
    for _ in range(3):
        club.play_drawn(3, random)
    assert len(met_so_far(club)) == 3 * 9 * 3


def test_a_field_too_large_to_weigh_every_pair_has_no_rematch_either():
    club, random = Club(101), Random(1)
    for _ in range(7):
        assert club.play_drawn(2, random)[1] == []
    assert len(met_so_far(club)) == 7 * 50


def test_winners_meet_winners_at_the_top_tables():
    club = Club(8)
    club.play({"A": 1, "B": 0}, {"C": 1, "D": 0}, {"E": 1, "F": 0}, {"G": 1, "H": 0})
    tables = PairingDraw(club.state).seating(2).tables
    assert {*tables[0], *tables[1]} == set(map(club.id, "ACEG"))


def test_equal_places_sit_together_at_tables_of_three():
    club = Club(9)
    club.play({"A": 2, "B": 1, "C": 0}, {"D": 2, "E": 1, "F": 0}, {"G": 2, "H": 1, "I": 0})
    tables = PairingDraw(club.state).seating(3).tables
    assert [set(table) for table in tables] == [set(map(club.id, names)) for names in ("ADG", "BEH", "CFI")]


@pytest.mark.parametrize(("players", "size", "clubs"), [(8, 2, 2), (200, 2, 2), (9, 3, 3), (60, 3, 3)])
def test_club_mates_are_kept_apart_in_round_one(players, size, clubs):
    spellings = [(str.upper if number % 5 else str.lower)(f"Club {number % clubs}") for number in range(players)]
    club = Club(players, clubs=spellings)
    for table in PairingDraw(club.state).seating(size).tables:
        assert len({club.state.players[id].club.lower() for id in table}) == size


def test_a_club_that_is_most_of_the_field_meets_itself_as_little_as_it_can_and_that_is_named():
    _, relaxed = Club(8, clubs="xxxxxxyz").play_drawn(2, Random(0))
    assert [each.rule for each in relaxed] == ["clubs_apart"] * 2


def test_clubs_do_not_matter_after_round_one():
    club = Club(4, clubs="xyxy")
    club.play({"A": 1, "B": 0}, {"C": 1, "D": 0})
    seating, relaxed = club.play_drawn(2, Random(0))
    assert set(seating.tables[0]) == {club.id("A"), club.id("C")}
    assert relaxed == []


def test_the_bye_goes_to_the_lowest_player_with_the_fewest_byes():
    club, random, had = Club(11), Random(2), set()
    for _ in range(5):
        lowest = [placing.player.id for placing in club.standings().values() if placing.player.id not in had][-1]
        assert club.play_drawn(2, random)[0].byes == (lowest,)
        had.add(lowest)


def test_the_bye_moves_rather_than_force_a_rematch_and_that_is_named():
    club = Club(2)
    club.play({"A": 1, "B": 1})
    club.do(enter_players, [NewPlayer("Late")])
    seating, relaxed = club.play_drawn(2, Random(0))
    assert seating.byes != ("p3",)
    assert relaxed == [Relaxation("lowest_gets_bye", (*seating.byes, "p3"))]


@pytest.mark.parametrize(
    ("players", "remainder", "twos", "byes"),
    [
        (16, "byes", 0, 1),
        (17, "byes", 0, 2),
        (29, "byes", 0, 2),
        (4, "tables_of_two", 2, 0),
        (17, "tables_of_two", 1, 0),
        (28, "tables_of_two", 2, 0),
    ],
)
def test_the_remainder_at_tables_of_three_goes_as_the_setting_says_and_to_the_lowest(players, remainder, twos, byes):
    club = Club(players, remainder=remainder)
    seating = PairingDraw(club.state).seating(3)
    short = [table for table in seating.tables if len(table) == 2]
    assert (len(short), len(seating.byes)) == (twos, byes)
    lowest = [placing.player.id for placing in club.standings().values()][-(2 * twos + byes) :]
    assert {*seating.byes, *(player for table in short for player in table)} == set(lowest)


def test_seats_rotate_at_tables_of_three():
    club, random = Club(27), Random(0)
    first, second = (club.play_drawn(3, random)[0].tables for _ in range(2))
    had = {player: seat for table in first for seat, player in enumerate(table)}
    for table in second:
        kept = sum(had[player] == seat for seat, player in enumerate(table))
        assert kept == (len({had[player] for player in table}) == 1)


@pytest.mark.parametrize("players", range(2, 12))
def test_a_round_robin_brings_every_pair_together_once(players):
    club, random = Club(players, system="round_robin"), Random(0)
    for _ in range(players - 1 + players % 2):
        assert club.play_drawn(2, random)[1] == []
    assert met_so_far(club) == meetings([club.state.players])


def test_a_round_robin_keeps_its_schedule_when_a_player_drops():
    club, random = Club(6, system="round_robin"), Random(0)
    club.play_drawn(2, random)
    club.apply(drop_player(club.state, "p1"))
    for _ in range(4):
        club.play_drawn(2, random)
    assert all(met_so_far(club)[pair] == 1 for pair in meetings([("p2", "p3", "p4", "p5", "p6")]))


def test_nine_players_make_a_round_robin_of_four_rounds_at_tables_of_three():
    club, random = Club(9, system="round_robin"), Random(0)
    for _ in range(4):
        club.play_drawn(3, random)
    assert met_so_far(club) == meetings([club.state.players])


def test_a_dropped_player_is_not_paired_until_they_return():
    club = Club(4)
    club.apply(drop_player(club.state, "p4"))
    seating = PairingDraw(club.state).seating(2)
    assert {*seating.tables[0], *seating.byes} == {"p1", "p2", "p3"}
    club.apply(return_player(club.state, "p4"))
    assert len(PairingDraw(club.state).seating(2).tables) == 2


def test_the_seed_alone_decides_the_first_round():
    one, again, other = (PairingDraw(Club(20, seed=seed).state).seating(2) for seed in ("a", "a", "b"))
    assert one == again != other
