"""A tournament as its log leaves it."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Literal
from uuid import UUID

from letopis.engine.phrases import Phrase
from letopis.engine.values import Value
from letopis.missions.catalogue import BUILT_IN, Catalogue
from letopis.record.entries import Head
from letopis.record.texts import ORGANISER as ORGANISER
from letopis.tournament.day.state import Day
from letopis.tournament.events import Bye, Citation, Relaxation, Rosters, TableRef
from letopis.tournament.pack_events import Knockout
from letopis.tournament.results import TableResult
from letopis.tournament.settings import RoundPlan, TournamentSettings

TournamentStatus = Literal["registering", "running", "finished"]

Marks = Mapping[tuple[str, str], Mapping[str | None, float]]
"""Extra scores by their id and their player, and then by the player who gave them, an official being None."""


class NotInTournament(Exception):
    """The tournament has no such player, round, table, judge or penalty."""


class Player(Value, frozen=True):
    """`name` is None once it has been erased."""

    id: str
    name: str | None
    club: str | None
    army: str | None
    rosters: Rosters
    first_round: int
    dropped: bool = False
    table: int | None = None
    checked_in: bool = False
    external_id: str | None = None

    @property
    def label(self) -> str:
        return self.name or self.id


class TableState(Value, frozen=True):
    number: int
    players: tuple[str, ...]
    mission: str | None
    seats: tuple[str, ...]
    game: UUID | None
    rules_revision: int
    cited: Citation | None = None
    entered: TableResult | None = None
    """A slip that is kept here: at a table with no game, or from before slips went into games."""
    note: str | None = None
    judge: str | None = None
    """Who entered the result, unless the organiser did."""
    late: bool = False
    """Whether it was added after the round was published."""
    corrected: bool = False
    revision: int = 0
    """The entry that last changed anything at this table."""

    @property
    def result(self) -> TableResult | None:
        return self.entered or (self.cited.result if self.cited else None)

    @property
    def has_slip(self) -> bool:
        return bool(self.entered or (self.cited and self.cited.slip))

    @property
    def slip_differs(self) -> bool:
        """Whether the slip says otherwise than the game recorded."""
        if self.cited is None:
            return False
        return self.cited.result not in (None, self.entered) if self.entered else self.cited.slip == "differs"

    @property
    def disputed(self) -> bool:
        return self.cited is not None and self.cited.disputed

    @property
    def settled(self) -> bool:
        return self.result is not None and not self.disputed


class Round(Value, frozen=True):
    number: int
    plan: RoundPlan | None
    tables: Mapping[int, TableState]
    byes: tuple[Bye, ...]
    relaxed: tuple[Relaxation, ...]
    by_hand: bool
    override: str | None
    cut: Knockout | None = None
    marks: Marks = {}
    drawn_from: Mapping[TableRef, TableResult] = {}
    """What earlier tables' results were when it was paired, for those that have changed since."""
    files: Catalogue = {}
    """The missions from files that it was the first to play."""

    def table_of(self, player: str) -> TableState | None:
        return next((table for table in self.tables.values() if player in table.players), None)

    def table(self, number: int) -> TableState:
        if number not in self.tables:
            raise NotInTournament(Phrase("round.no_table", round=self.number, table=number))
        return self.tables[number]


class Penalty(Value, frozen=True):
    id: str
    player: str
    round: int
    points: float
    reason: str | None
    lifted: bool = False


class Judge(Value, frozen=True):
    id: str
    name: str | None
    player: str | None
    token_id: UUID
    dismissed: bool = False


class Tournament(Value, frozen=True):
    head: Head
    opened_at: datetime
    name: str
    public: bool
    seed: str
    settings: TournamentSettings
    players: Mapping[str, Player] = {}
    judges: Mapping[str, Judge] = {}
    rounds: tuple[Round, ...] = ()
    cancelled: tuple[Round, ...] = ()
    penalties: Mapping[str, Penalty] = {}
    finished: bool = False
    marks: Marks = {}
    day: Day = Day()
    revised: tuple[str, ...] = ()
    """The players whose results or penalties have changed since it finished."""
    external_id: str | None = None

    @property
    def id(self) -> UUID:
        return self.head.stream

    @property
    def status(self) -> TournamentStatus:
        return "finished" if self.finished else "running" if self.rounds else "registering"

    @property
    def cut(self) -> Knockout | None:
        """The cut as of its latest round, once it has begun."""
        return self.rounds[-1].cut if self.rounds else None

    @property
    def files(self) -> Catalogue:
        """The missions from files that it has played, in the versions that it keeps."""
        return {id: each for round in self.rounds for id, each in round.files.items()}

    def catalogue(self, offered: Catalogue = BUILT_IN) -> Catalogue:
        """What ids name here. A file that has been played stands over any newer version that is `offered`."""
        return {**offered, **self.files}

    def player(self, id: str) -> Player:
        if id not in self.players:
            raise NotInTournament(Phrase("player.unknown", id=id))
        return self.players[id]

    def judge(self, id: str) -> Judge:
        if id not in self.judges:
            raise NotInTournament(Phrase("tournament.no_judge", id=id))
        return self.judges[id]

    def ids_of(self, person: str) -> list[str]:
        """A player's or a judge's id, after any others that the same person has here: a judge may also play."""
        player = self.judges[person].player if person in self.judges else person
        others = [player, *(judge.id for judge in self.judges.values() if judge.player == player)] if player else []
        return [*(id for id in others if id != person), person]

    def penalty(self, id: str) -> Penalty:
        if id not in self.penalties:
            raise NotInTournament(Phrase("result.no_penalty", id=id))
        return self.penalties[id]

    def round(self, number: int) -> Round:
        if not 1 <= number <= len(self.rounds):
            raise NotInTournament(Phrase("round.not_published", round=number))
        return self.rounds[number - 1]

    def tables(self, until: int | None = None) -> Iterator[tuple[Round, TableState]]:
        """Every table, or those up to round `until`."""
        return ((round, table) for round in self.rounds[:until] for table in round.tables.values())

    def unsettled(self, until: int | None = None) -> tuple[TableRef, ...]:
        """The tables whose results are missing or disputed."""
        return tuple(TableRef(round.number, table.number) for round, table in self.tables(until) if not table.settled)


def name_key(name: str) -> str:
    """What two spellings of one person's or club's name have in common."""
    return " ".join(name.casefold().replace("ё", "е").split())
