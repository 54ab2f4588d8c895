"""A tournament played in memory, through the same commands and entries as a real one."""

from datetime import UTC, datetime
from uuid import UUID

from letopis.record.entries import Head, Stamp, Submitter
from letopis.record.texts import Redactor
from letopis.tournament import events, history
from letopis.tournament.opening import NewTournament, open_tournament
from letopis.tournament.pairing.draw import PairingDraw
from letopis.tournament.past import retell
from letopis.tournament.registration import NewPlayer, enter_players
from letopis.tournament.scorekeeping import NewResult, enter_result
from letopis.tournament.standings import rank_players

STAMP = Stamp(datetime(2026, 5, 1, tzinfo=UTC), Submitter("organiser", "test"), b"entropy")


class Club:
    """Players are named A, B, C and so on, or by number in a large field, and have the ids p1, p2, p3."""

    def __init__(self, players=0, *, clubs=(), seed="seed", **settings):
        self.lines, self.texts, self.state = [], {}, Head(UUID(int=1))
        self.log(lambda redactor: [open_tournament(NewTournament(name="Cup", **settings), seed, redactor)])
        names = [chr(ord("A") + number) if players <= 26 else f"Player {number}" for number in range(players)]
        entered = [NewPlayer(name, clubs[index] if clubs else None) for index, name in enumerate(names)]
        self.do(enter_players, entered)

    @classmethod
    def from_past(cls, event, **settings):
        club = cls(**settings)
        club.log(lambda redactor: list(retell(event, redactor)))
        return club

    def log(self, decide):
        redactor = Redactor(STAMP.entropy, len(self.lines))
        happened = decide(redactor)
        self.state, lines = history.write(self.state, happened, STAMP, redactor.texts)
        self.lines += lines
        self.texts |= {text.digest: text.text for text in redactor.texts}
        return happened[0]

    def do(self, command, *arguments):
        """Runs a command that may hide texts."""
        return self.log(lambda redactor: [command(self.state, *arguments, redactor)])

    def apply(self, event):
        self.log(lambda _: [event])

    def id(self, name):
        return next(player.id for player in self.state.players.values() if player.name == name)

    def seat(self, tables, byes=()):
        """Publishes a round with no games. Players are given by id."""
        paired = tuple(events.PairedTable(number, tuple(players)) for number, players in enumerate(tables, 1))
        self.apply(events.RoundPublished(len(self.state.rounds) + 1, None, paired, tuple(map(events.Bye, byes))))

    def play(self, *tables, byes=""):
        """Publishes a round and enters its results. A table is written as `{"A": 2, "B": 1}`."""
        scored = [{self.id(name): score for name, score in table.items()} for table in tables]
        self.seat(scored, [self.id(name) for name in byes])
        for number, scores in enumerate(scored, 1):
            self.do(enter_result, NewResult(number, scores=scores))

    def play_drawn(self, size, random):
        """Plays the next round as it is drawn, with scores from `random`. Returns the seating and what it relaxed."""
        draw = PairingDraw(self.state)
        seating = draw.seating(size)
        relaxed = list(draw.relaxed(seating))
        self.seat(seating.tables, seating.byes)
        for number, players in enumerate(seating.tables, 1):
            self.do(enter_result, NewResult(number, scores={player: random.randrange(4) for player in players}))
        return seating, relaxed

    def standings(self, until=None):
        return {placing.player.name: placing for placing in rank_players(self.state, until)}

    def points(self):
        return {name: placing.points for name, placing in self.standings().items()}

    def tiebreak(self, tiebreak):
        return {name: placing.tiebreaks[tiebreak].value for name, placing in self.standings().items()}
