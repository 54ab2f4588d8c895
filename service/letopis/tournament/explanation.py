"""The arithmetic behind a place, and what a pairing relaxed, in English or Russian."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from letopis.engine.phrases import Language, Phrase, formatter
from letopis.tournament.awards import Contest, contests
from letopis.tournament.bracket import Tie
from letopis.tournament.events import Relaxation
from letopis.tournament.extras import Scored
from letopis.tournament.pack import Award, ExtraScore
from letopis.tournament.results import Finish, Outing, banded, exact
from letopis.tournament.standings import Placing
from letopis.tournament.state import Tournament
from letopis.tournament.tiebreaks import Term, Working


class Explainer:
    def __init__(self, tournament: Tournament, language: Language) -> None:
        self._tournament = tournament
        self._players = tournament.players
        self._extras = {extra.id: extra for extra in tournament.settings.extras or ()}
        self._language = language

    def relaxation(self, relaxation: Relaxation) -> str:
        one, other = (self._players[id].label for id in relaxation.players)
        return self._say(f"relaxed.{relaxation.rule}", one=one, other=other)

    def name(self, measure: str) -> str:
        """What a tiebreak, an extra score or any other measure is called."""
        return self._extras[measure].name if measure in self._extras else self._say(f"name.{measure}")

    def title(self, measure: str) -> str:
        name = self.name(measure)
        return name[0].upper() + name[1:]

    def formula(self, award: Award) -> str:
        names = {
            name: self._say("share", name=self.name(name)) if award.scaled else self.name(name)
            for name in award.formula
        }
        return self._sum([self._times(weight, names[name]) for name, weight in award.formula.items()])

    def place(self, placing: Placing, standings: Sequence[Placing], *, provisional: bool) -> Iterator[str]:
        """The place, what parts the player from each neighbour, and then every sum."""
        points = self._number(placing.points)
        yield self._say("rank", player=placing.player.label, rank=placing.rank, players=len(standings), points=points)
        for other in standings[max(0, placing.rank - 2) : placing.rank + 1]:
            if other is not placing:
                yield self._comparison(placing, other)
        yield from self._points(placing)
        for name, working in placing.tiebreaks.items():
            if name != "lots" and name not in self._extras:
                yield self._tiebreak(name, working)
        if run := placing.run:
            yield self._say("cut.seed", seed=run.seed, count=sum(each.run is not None for each in standings))
            yield from (self._tie(placing.player.id, tie) for tie in run.ties)
        yield from (self._award(placing, contest) for contest in contests(self._tournament, standings))
        if placing.player.table:
            yield self._say("fixed_table", table=placing.player.table)
        if provisional:
            yield self._say("provisional")

    def _comparison(self, placing: Placing, other: Placing) -> str:
        side = "above" if placing.rank < other.rank else "below"
        if placing.height != other.height:
            return self._say(f"{side}_by_the_cut", other=other.player.label)
        tiebreak = placing.parted_from(other)
        if tiebreak == "lots":
            return self._say(f"{side}_by_lots", other=other.player.label)
        own, theirs = (each.tiebreaks[tiebreak].value if tiebreak else each.points for each in (placing, other))
        name = self.name(tiebreak or "points")
        return self._say(side, other=other.player.label, name=name, own=self._number(own), theirs=self._number(theirs))

    def _points(self, placing: Placing) -> Iterator[str]:
        outings = [outing for outing in placing.outings if not self._tournament.round(outing.round).cut]
        for outing in outings:
            yield " ".join([self._outing(outing), *self._remarks(placing.player.id, outing)])
        amounts = [outing.points for outing in outings if outing.kind != "pending"]
        for extra in self._extras.values():
            scores = [scored for scored in placing.scores if scored.extra.id == extra.id]
            yield self._extra(extra, scores, placing)
            if extra.weight and scores:
                amounts.append(exact(extra.weight) * placing.extras[extra.id])
        for penalty in placing.penalties:
            amounts.append(-exact(penalty.points))
            key, change = "bonus" if penalty.points < 0 else "penalty", self._number(amounts[-1])
            yield self._say(key, round=penalty.round, points=change, reason=penalty.reason or "").strip()
        if amounts:
            yield self._say("points", sum=self._equation([*map(self._number, amounts)], placing.points))
        else:
            yield self._say("no_rounds")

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

    def _remarks(self, player: str, outing: Outing) -> Iterator[str]:
        round, scoring = self._tournament.round(outing.round), self._tournament.settings.scoring
        if scoring.points == "margin" and outing.place:
            own = Finish(player, float(outing.score), outing.place)
            for other in outing.opponents:
                margin, points = map(self._number, banded(own, other, scoring))
                _, theirs = map(self._number, banded(other, own, scoring))
                against = self._players[other.player].label if len(outing.opponents) > 1 else None
                yield self._say("band", margin=margin, own=points, theirs=theirs, opponent=against)
            if len(outing.opponents) > 1:
                yield self._say("mean_of_bands")
        if any(bye.player == player and bye.chosen for bye in round.byes):
            yield self._say("chosen_bye")
        if outing.table is not None and round.table(outing.table).late:
            yield self._say("seated_late")

    def _extra(self, extra: ExtraScore, scores: Sequence[Scored], placing: Placing) -> str:
        total = placing.extras[extra.id]
        terms = [
            self._term(Term(each.round, None, each.value)) if each.round else self._number(total) for each in scores
        ]
        weighed = self._times(extra.weight, self._number(total))
        return self._say(
            "extra",
            name=self.title(extra.id),
            sum=self._equation(terms, total) if terms else self._say("not_entered"),
            points=(weighed if extra.weight == 1 else f"{weighed} = {self._number(exact(extra.weight) * total)}")
            if extra.weight and terms
            else None,
            place=[*placing.tiebreaks].index(extra.id) + 1 if extra.tiebreak else None,
        )

    def _tie(self, player: str, tie: Tie) -> str:
        result = tie.table.result if tie.table else None
        finishes = sorted(result.finishes, key=lambda finish: finish.player != player) if result else []
        others = [finish.player for finish in finishes] or tie.players
        place = tie.order.index(player) + 1 if tie.order else None
        kind = "open" if place is None else "place" if len(tie.players) > 2 else "won" if place == 1 else "lost"
        reason = "level" if tie.is_level else tie.decided_by
        return self._say(
            f"cut.{kind}",
            stage=self._say(f"stage.{tie.stage}"),
            opponents=", ".join(self._players[id].label for id in others if id != player),
            score=" : ".join(self._number(exact(finish.score)) for finish in finishes) or None,
            place=place,
            reason=None if reason in (None, "result") else self._say(f"cut.reason.{reason}"),
        )

    def _award(self, placing: Placing, contest: Contest) -> str:
        award, player = contest.award, placing.player.id
        terms = []
        for name, weight in award.formula.items():
            value = self._number(placing.measures[name])
            share = f"{value} / {self._number(contest.largest[name])}" if award.scaled else value
            terms.append(self._times(weight, self._say("term", value=share, subject=self.name(name))))
        total, winner = self._number(contest.values[player]), contest.winner
        return self._say(
            "award",
            name=award.name,
            sum=f"{self._sum(terms)} = {total}",
            outcome=self._say(
                f"award_outcome.{contest.outcome_for(player)}",
                winner=winner and self._players[winner].label,
                value=winner and self._number(contest.values[winner]),
            ),
        )

    def _tiebreak(self, tiebreak: str, working: Working) -> str:
        equation = self._equation([*map(self._term, working.terms)], working.value, averaged=working.averaged)
        return self._say("tiebreak", name=self.title(tiebreak), meaning=self._say(f"meaning.{tiebreak}"), sum=equation)

    def _times(self, weight: float, what: str) -> str:
        return what if weight == 1 else f"{self._number(exact(weight))} × {what}"

    def _sum(self, terms: Sequence[str]) -> str:
        return terms[0] + "".join(f" − {term[1:]}" if term[0] == "−" else f" + {term}" for term in terms[1:])

    def _term(self, term: Term) -> str:
        subject = self._players[term.opponent].label if term.opponent else self._say("round", round=term.round)
        return self._say("term", value=self._number(term.value), subject=subject)

    def _equation(self, terms: Sequence[str], value: Fraction, *, averaged: bool = False) -> str:
        if len(terms) < 2:
            return terms[0] if terms else self._number(value)
        total = self._sum(terms)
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
