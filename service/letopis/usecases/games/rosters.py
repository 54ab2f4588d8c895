"""Reading an army list for a new game. Nothing is stored."""

import asyncio

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid, Language
from letopis.formats.rosters import read_roster, roster_type_of
from letopis.formats.rosters.listing import Roster
from letopis.missions.catalogue import MISSIONS


async def read(file: bytes, mission_id: str | None, language: Language) -> Roster:
    if mission_id is not None and mission_id not in MISSIONS:
        raise Invalid("mission", Phrase("setup.no_such_mission", missions=list(MISSIONS)))
    roster_type = None if mission_id is None else roster_type_of(MISSIONS[mission_id])
    return await asyncio.to_thread(read_roster, file, roster_type, language)
