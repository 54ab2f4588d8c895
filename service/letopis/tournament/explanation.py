"""The arithmetic behind a place, and what a pairing relaxed, in English or Russian."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from letopis.engine.phrases import Language, Phrase, formatter
from letopis.tournament.events import Relaxation
from letopis.tournament.results import Outing, exact
from letopis.tournament.settings import Tiebreak
from letopis.tournament.standings import Placing
from letopis.tournament.state import Tournament
from letopis.tournament.tiebreaks import Term, Working


class Explainer:
    def __init__(self, tournament: Tournament, language: Language) -> None:
        self._players = tournament.players
        self._language = language

    def relaxation(self, relaxation: Relaxation) -> str:
        one, other = (self._players[id].label for id in relaxation.players)
        return self._say(f"relaxed.{relaxation.rule}", one=one, other=other)

    def place(self, placing: Placing, standings: Sequence[Placing], *, provisional: bool) -> Iterator[str]:
        """The place, what parts the player from each neighbour, and then every sum."""
        points = self._number(placing.points)
        yield self._say("rank", player=placing.player.label, rank=placing.rank, players=len(standings), points=points)
        for other in standings[max(0, placing.rank - 2) : placing.rank + 1]:
            if other is not placing:
                yield self._comparison(placing, other)
        yield from map(self._outing, placing.outings)
        amounts = [outing.points for outing in placing.outings if outing.kind != "pending"]
        for penalty in placing.penalties:
            amounts.append(-exact(penalty.points))
            lost = self._number(amounts[-1])
            yield self._say("penalty", round=penalty.round, points=lost, reason=penalty.reason or "").strip()
        if amounts:
            yield self._say("points", sum=self._equation([*map(self._number, amounts)], placing.points))
        else:
            yield self._say("no_rounds")
        yield from (self._tiebreak(name, working) for name, working in placing.tiebreaks.items() if name != "lots")
        if provisional:
            yield self._say("provisional")

    def _comparison(self, placing: Placing, other: Placing) -> str:
        side = "above" if placing.rank < other.rank else "below"
        tiebreak = placing.parted_from(other)
        if tiebreak == "lots":
            return self._say(f"{side}_by_lots", other=other.player.label)
        own, theirs = (each.tiebreaks[tiebreak].value if tiebreak else each.points for each in (placing, other))
        name = self._say(f"name.{tiebreak or 'points'}")
        return self._say(side, other=other.player.label, name=name, own=self._number(own), theirs=self._number(theirs))

    def _outing(self, outing: Outing) -> str:
        scores = (outing.score, *(exact(other.score) for other in outing.opponents))
        return self._say(
            f"outing.{outing.kind}",
            round=outing.round,
            opponents=", ".join(self._players[other.player].label for other in outing.opponents),
            score=" : ".join(map(self._number, scores)),
            place=outing.place,
            points=self._number(outing.points),
        )

    def _tiebreak(self, tiebreak: Tiebreak, working: Working) -> str:
        name = self._say(f"name.{tiebreak}")
        equation = self._equation([*map(self._term, working.terms)], working.value, averaged=working.averaged)
        return self._say(
            "tiebreak", name=name[0].upper() + name[1:], meaning=self._say(f"meaning.{tiebreak}"), sum=equation
        )

    def _term(self, term: Term) -> str:
        subject = self._players[term.opponent].label if term.opponent else self._say("round", round=term.round)
        return self._say("term", value=self._number(term.value), subject=subject)

    def _equation(self, terms: Sequence[str], value: Fraction, *, averaged: bool = False) -> str:
        if len(terms) < 2:
            return terms[0] if terms else self._number(value)
        total = terms[0] + "".join(f" − {term[1:]}" if term[0] == "−" else f" + {term}" for term in terms[1:])
        return f"({total}) / {len(terms)} = {self._number(value)}" if averaged else f"{total} = {self._number(value)}"

    def _number(self, value: Fraction) -> str:
        """Exact either way: a decimal where six places are enough, and otherwise a fraction with its rough size."""
        if exact(float(value)) == value:
            written = f"{float(value):.6f}".rstrip("0").rstrip(".")
        else:
            written = f"{value} (≈{float(value):.3f})"
        return formatter(self._language).decimal(written).replace("-", "−")

    def _say(self, key: str, /, **fields: object) -> str:
        return Phrase(f"standings.{key}", **fields).worded(self._language)
