from dataclasses import replace

import pytest

from letopis.engine.values import Invalid, Value
from letopis.formats.rosters import roster_type_of
from letopis.missions.catalogue import MISSIONS


class ChessSet(Value, frozen=True):
    pass


@pytest.mark.parametrize("roster", [None, ChessSet])
def test_a_mission_whose_rosters_have_no_reader_says_so(roster):
    with pytest.raises(Invalid, match="football takes no roster from a file"):
        roster_type_of(replace(MISSIONS["football"], roster=roster))
