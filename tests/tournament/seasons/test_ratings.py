from random import Random

import pytest

from letopis.tournament.seasons.ratings import NEWCOMER, contribution, rate
from tests.support.seasons import ratings_after


def places_of(scores):
    return tuple(1 + sum(other > score for other in scores) for score in scores)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_ratings_follow_the_published_algorithm_and_their_explanation_adds_up(seats):
    chance, ratings = Random(seats), dict.fromkeys("ABCDEFGH", NEWCOMER)
    tables = [{name: chance.randrange(3) for name in chance.sample([*ratings], seats)} for _ in range(300)]
    for scores in tables:
        before, places = tuple(ratings[name] for name in scores), places_of(scores.values())
        after = rate(before, places)
        for seat in range(seats):
            parts = [
                contribution(before[seat], places[seat], before[at], places[at]) for at in {*range(seats)} - {seat}
            ]
            explained = sum(weight * (result - expected) for weight, result, expected in parts)
            assert after[seat][0] == round(before[seat][0] + explained)
        ratings |= zip(scores, after, strict=True)
    assert {name: rating for name, (rating, _) in ratings.items()} == ratings_after(tables)


def test_a_draw_leaves_equals_where_they_are_and_draws_others_together():
    assert [rating for rating, _ in rate((NEWCOMER,) * 3, (1, 1, 1))] == [1500] * 3
    (strong, _), (weak, _) = rate(((1800, 200.0), (1400, 200.0)), (1, 1))
    assert 1400 < weak < strong < 1800
