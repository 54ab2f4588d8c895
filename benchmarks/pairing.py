"""Runs a large Swiss event, plain and with a full event pack, and reports its slowest pairing and standings.

A round's time covers everything but the database: standings, the draw, seats, table numbers and the round's entry.
The standings' time covers the ranking, the awards and the bracket, up to the bytes of the API's answer.
"""

import asyncio
import gc
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from random import Random
from typing import NamedTuple
from uuid import uuid4

import msgspec

from benchmarks.figures import Figure, under
from benchmarks.rig import Rig
from letopis.record.entries import Head, Stamp, Submitter
from letopis.record.texts import Redactor
from letopis.tournament.events import EnteredResult, ResultsEntered, TournamentEvent
from letopis.tournament.extras import NewExtras, enter_extras
from letopis.tournament.history import write
from letopis.tournament.opening import NewTournament, open_tournament
from letopis.tournament.pack import Award, CutPlan, CutSize, ExtraScore
from letopis.tournament.pack_events import ExtraMark
from letopis.tournament.registration import NewPlayer, PlayerChange, change_player, enter_players
from letopis.tournament.results import ranked_result
from letopis.tournament.rounds import NewRound, publish_round
from letopis.tournament.state import Tournament
from letopis.usecases.access import ADMIN_ID, Audience
from letopis.usecases.tournaments.loaded import LoadedTournament
from letopis.usecases.tournaments.standings import standings_of

PAIRING_SECONDS = 5
STANDINGS_SECONDS = 0.5
CLUBS = 20
FIXED_TABLES = 4

EXTRAS = (
    ExtraScore("secondary", "Secondary objectives", "game", weight=0.25, tiebreak=2),
    ExtraScore("sport", "Sportsmanship", "game", tiebreak=4),
    ExtraScore("paint", "Painting", weight=1),
    ExtraScore("list", "List on time", weight=0.5),
)
AWARDS = (
    Award("overall", "Best overall", {"game_points": 60, "paint": 25, "sport": 15}, scaled=True),
    Award("general", "Best general", {"wins": 1000, "game_points": 1, "sos": 0.01}, exclusive=True),
    Award("painted", "Best painted", {"paint": 1}, exclusive=True),
)


class Slowest(NamedTuple):
    """Seconds of CPU, and how many rules of pairing all the rounds relaxed."""

    pairing: float
    standings: float
    relaxed: int


def full_pack(cut: CutSize, rounds: int) -> NewTournament:
    plan = CutPlan(cut, after=rounds, third_place=cut >= 4)
    return NewTournament(name="Open", preset="20-0", extras=EXTRAS, awards=AWARDS, cut=plan, vary_tables=True)


def run_event(new: NewTournament, round: NewRound, players: int, rounds: int) -> Slowest:
    """Plays `rounds` rounds, and then any cut to its end. Every player gets every extra score."""
    random, redactor = Random(1), Redactor(b"benchmark")
    stamp = Stamp(datetime.now(UTC), Submitter("admin", "benchmark"), b"")

    def after(before: Tournament | Head, event: TournamentEvent) -> Tournament:
        return write(before, [event], stamp, redactor.texts)[0]

    state = after(Head(uuid4()), open_tournament(new, "seed", redactor))
    field = [NewPlayer(f"Player {number}", f"Club {random.randrange(CLUBS)}") for number in range(players)]
    state = after(state, enter_players(state, field, redactor))
    for number in range(1, FIXED_TABLES + 1) if new.vary_tables else ():
        state = after(state, change_player(state, f"p{number}", PlayerChange(table=number), redactor))
    pairing, standings, relaxed = 0.0, 0.0, 0
    while len(state.rounds) < rounds or (new.cut and not (state.cut and len(state.cut.matches) == 1)):
        started = time.process_time()
        published = publish_round(state, round, redactor)
        state = after(state, published)
        pairing = max(pairing, time.process_time() - started)
        relaxed += len(published.relaxed)
        best = 100 if new.preset else 4
        results = tuple(
            EnteredResult(table.number, ranked_result({player: random.randrange(best) for player in table.players}))
            for table in published.tables
        )
        state = after(state, ResultsEntered(published.round, results))
        if new.extras and not published.cut:
            marks = (ExtraMark(extra.id, id, random.randrange(11)) for extra in new.extras for id in state.players)
            state = after(state, enter_extras(state, NewExtras(tuple(marks))))
        standings = max(standings, time_standings(state))
    return Slowest(pairing, standings, relaxed)


def time_standings(state: Tournament) -> float:
    started = time.process_time()
    msgspec.json.encode(asyncio.run(standings_of(LoadedTournament(state, Audience(state.id, ADMIN_ID, public=True)))))
    return time.process_time() - started


def large_field(_: Rig, players: int = 512, rounds: int = 9) -> Iterator[Figure]:
    # As a worker of the service does, so that no figure holds a collection over all that this process has imported.
    gc.freeze()
    sizes: tuple[tuple[str, str, CutSize], ...] = (("two", "football", 16), ("three", "shards", 3))
    for tables, mission, cut in sizes:
        for pack, new in (("", NewTournament(name="Open")), (" with a full pack", full_pack(cut, rounds))):
            slowest = run_event(new, NewRound(mission=mission), players, rounds)
            event = f"{players} players at tables of {tables}{pack}, slowest of {rounds} rounds"
            yield under(f"Pairing {event}, {slowest.relaxed} rules relaxed", slowest.pairing, PAIRING_SECONDS, "s")
            if pack:
                yield under(f"Standings of {event} and the cut", slowest.standings, STANDINGS_SECONDS, "s")
    fours = run_event(NewTournament(name="Open"), NewRound(mission="any", table_size=4), players, rounds)
    event = f"{players} players at tables of four, slowest of {rounds} rounds"
    yield under(f"Pairing {event}, {fours.relaxed} rules relaxed", fours.pairing, PAIRING_SECONDS, "s")
