import hmac
from collections import Counter

import pytest

from letopis.record.seeds import face

SEED = bytes(range(32))


@pytest.mark.parametrize(("sides", "critical"), [(6, 20.5), (10, 27.9)])
def test_every_face_is_equally_likely(sides, critical):
    """Pearson's test, at a significance of 0.001."""
    counts = Counter(face(SEED, f"roll.{n}", 0, sides) for n in range(1000 * sides))
    assert sorted(counts) == list(range(1, sides + 1))
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < critical


def test_a_number_from_the_uneven_top_of_the_range_is_drawn_again():
    sides = 2**31 + 1

    def number(index, attempt):
        return int.from_bytes(hmac.digest(SEED, f"roll\n{index}\n{sides}\n{attempt}".encode(), "sha256")[:4])

    index = next(index for index in range(100) if number(index, 0) >= sides > number(index, 1))
    assert face(SEED, "roll", index, sides) == number(index, 1) + 1
