"""The next round of a tournament: its tables, seats and byes, and the rules that it could not keep."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, permutations

from letopis.engine.values import Value
from letopis.tournament.events import Relaxation
from letopis.tournament.lots import lot
from letopis.tournament.pairing.circle import circle_round
from letopis.tournament.pairing.field import Contender, Field, Group
from letopis.tournament.pairing.groups import pair_groups
from letopis.tournament.pairing.twos import pair_twos
from letopis.tournament.results import exact
from letopis.tournament.standings import Placing, rank_players
from letopis.tournament.state import Tournament, name_key


class Seating(Value, frozen=True):
    """Players by table, top table first and each in seat order, and those who have a bye."""

    tables: tuple[tuple[str, ...], ...]
    byes: tuple[str, ...]


class PairingDraw:
    """Pairs those who have neither dropped nor been `chosen` for a bye. The same tournament gives the same round."""

    def __init__(self, tournament: Tournament, chosen: Collection[str] = ()) -> None:
        self._tournament = tournament
        self._chosen = set(chosen)
        self._number = len(tournament.rounds) + 1
        self._is_swiss = tournament.settings.system == "swiss"
        self._field = Field(self._entrants())
        self._positions = {entrant.id: position for position, entrant in enumerate(self._field.entrants)}

    def seating(self, table_size: int) -> Seating:
        if table_size == 2:
            groups = pair_twos(self._field) if self._is_swiss or self._chosen else self._round_robin()
        else:
            short_tables = self._tournament.settings.remainder == "tables_of_two"
            groups = pair_groups(self._field, table_size, short_tables=short_tables)
        entrants = self._field.entrants
        groups.sort(key=lambda group: (-len(group), min(entrants[position].rank for position in group)))
        named = [[entrants[position].id for position in group] for group in groups]
        tables = self._in_seat_order([players for players in named if len(players) > 1])
        return Seating(tuple(tables), tuple(players[0] for players in named if len(players) == 1))

    def relaxed(self, seating: Seating) -> Iterator[Relaxation]:
        """What `seating` falls short of, whether it was drawn here or arranged by hand."""
        entrants = {entrant.id: entrant for entrant in self._field.entrants}
        for table in seating.tables:
            for one, other in combinations((entrants[id] for id in table), 2):
                if other.id in one.met:
                    yield Relaxation("no_rematch", (one.id, other.id))
                if one.club is not None and one.club == other.club:
                    yield Relaxation("clubs_apart", (one.id, other.id))
        owed = (self._field.entrants[position] for position in self._field.bye_order())
        passed_over = next((entrant for entrant in owed if entrant.id not in seating.byes), None)
        for id in seating.byes:
            if passed_over is None:
                break
            if entrants[id].byes > passed_over.byes:
                yield Relaxation("fewest_byes", (id, passed_over.id))
            elif self._is_swiss and entrants[id].byes == passed_over.byes and entrants[id].rank < passed_over.rank:
                yield Relaxation("lowest_gets_bye", (id, passed_over.id))

    def _entrants(self) -> list[Contender]:
        """By points, and by a fresh lot among equals."""
        tournament = self._tournament
        met: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for _, table in tournament.tables():
            for one, other in permutations(table.players, 2):
                met[one][other] += 1
        byes = Counter(bye.player for round in tournament.rounds for bye in round.byes)
        parts_clubs = self._is_swiss and self._number == 1
        entrants = [
            Contender(
                id=placing.player.id,
                points=self._strength(placing) if self._is_swiss else Fraction(0),
                met=met[placing.player.id],
                byes=byes[placing.player.id],
                club=name_key(placing.player.club) if parts_clubs and placing.player.club else None,
                rank=placing.rank,
            )
            for placing in rank_players(tournament)
            if not placing.player.dropped and placing.player.id not in self._chosen
        ]
        return sorted(entrants, key=lambda each: (-each.points, lot(tournament.seed, "round", self._number, each.id)))

    def _strength(self, placing: Placing) -> Fraction:
        """Points, less those of scores for the whole event: painting does not tell how well somebody plays."""
        aside = (extra for extra in self._tournament.settings.extras or () if extra.per == "event")
        return placing.points - sum(exact(extra.weight) * placing.extras[extra.id] for extra in aside)

    def _round_robin(self) -> list[Group]:
        """The schedule's round, where a dropped opponent means a bye; or a matching, if that has fewer rematches."""
        tournament = self._tournament
        started = {player for _, table in tournament.tables() for player in table.players}
        started |= {bye.player for round in tournament.rounds for bye in round.byes}
        circle = [id for id in tournament.players if id in started or id in self._positions]
        groups = circle_round(circle, self._number - 1)
        scheduled = [
            here for ids in groups if (here := tuple(self._positions[id] for id in ids if id in self._positions))
        ]
        matched = pair_twos(self._field)
        has_a_game = any(len(group) == 2 for group in scheduled)
        return min([scheduled, matched], key=self._field.clash_weight) if has_a_game else matched

    def _in_seat_order(self, tables: Sequence[Sequence[str]]) -> Iterator[tuple[str, ...]]:
        """Gives each player the seat that they have had least, and on a tie not the one that they had last."""
        had: defaultdict[tuple[str, int], list[int]] = defaultdict(list)
        for round, table in self._tournament.tables():
            for seat, player in enumerate(table.players):
                had[player, seat].append(round.number)

        def staleness(order: tuple[str, ...]) -> tuple[int, int, int]:
            rounds = [number for seat, player in enumerate(order) for number in had[player, seat]]
            return len(rounds), sum(rounds), lot(self._tournament.seed, "seats", self._number, *order)

        return (min(permutations(players), key=staleness) for players in tables)
