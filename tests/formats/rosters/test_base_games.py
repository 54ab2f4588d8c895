from dataclasses import replace

import pytest

from letopis.engine.values import Invalid, Value
from letopis.formats.rosters import reader_for
from letopis.missions.catalogue import MISSIONS, Playable


class ChessSet(Value, frozen=True):
    pass


@pytest.mark.parametrize("roster", [None, ChessSet])
def test_a_mission_whose_rosters_have_no_reader_says_so(roster):
    with pytest.raises(Invalid, match="football takes no roster from a file"):
        reader_for(Playable(replace(MISSIONS["football"], roster=roster)))
