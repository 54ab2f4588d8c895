"""Leaving the table: the mission's terms for it, and the markers that go along."""

from letopis.engine.referee import Step
from letopis.engine.rulings import Clause
from letopis.missions.declared import clauses, ground, markers
from letopis.missions.declared.clauses import cite
from letopis.missions.declared.counting import Counting
from letopis.missions.declared.forces import Troops
from letopis.missions.declared.format.places import DeclaredExit
from letopis.missions.declared.play import DeclaredReferee, DeclaredState


def ways_out(state: DeclaredState, seat: str, terms: DeclaredExit) -> list[str]:
    return [place for place in ground.select(state, terms.at, seat) if markers.is_on_the_table(state, place)]


def check(referee: DeclaredReferee, troops: Troops) -> None:
    """Rule on the time, the unit and the distance. What the board cannot show, the report attests."""
    if (terms := referee.setup.definition.exit) is None:
        return
    Counting(referee, cite(terms, clauses.FORCES).id).require(terms.conditions, troops.owner)
    if terms.tags:
        referee.require(cite(terms, clauses.FORCES, "may_leave"), terms.admits(troops.tags))
    if terms.at:
        places = ways_out(referee.state, troops.owner, terms)
        referee.insist(cite(terms, clauses.FORCES, "no_way_out"), bool(places))
        nearest = ground.nearest(referee, troops.unit.models if troops.unit else (), places)
        reach = ground.inches(referee.state, terms.within)
        referee.require_length(cite(terms, clauses.FORCES, "way_out"), nearest, "at_most", reach, ways=tuple(places))


class CarryOff(Step, frozen=True, tag="carry_off"):
    """A seat with no roster says which of its markers the unit that has just left was carrying."""

    seat: str

    def run(self, referee: DeclaredReferee) -> None:
        unknown = dict.fromkeys(markers.carried(referee.state, self.seat))
        for marker in referee.find_which(Clause(clauses.HANDLING, "taken_along"), self.seat, unknown):
            markers.carry_off(referee, marker)
