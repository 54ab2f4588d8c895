"""The clauses that hold in every mission from a file. A code's wording serves an author's clause as well."""

from letopis.engine.rulings import Clause
from letopis.missions.declared.format.definition import Citing

CLOCK = "GF01"
FORCES = "GF02"
CONTROL = "GF03"
HANDLING = "GF04"
REPORTS = "GF05"
CHOICES = "GF06"
LIMITS = "GF07"
RESULT = "GF08"

ROUND_BEGINS = Clause(CLOCK, "round")
TURN_IS_THE_SEATS = Clause(CLOCK, "not_your_turn")
CLOCK_HAS_IT = Clause(CLOCK, "no_such_period")
ROLL_FOR_ORDER = Clause(CLOCK, "order_roll")
WHO_GOES_NEXT = Clause(CLOCK, "order_asked")
ORDER = Clause(CLOCK, "order")
ROLE = Clause(CLOCK, "role")

UNIT_IS_KNOWN = Clause(FORCES, "unknown_unit")
UNIT_IS_NAMED = Clause(FORCES, "unnamed_unit")
OWNER_IS_KNOWN = Clause(FORCES, "unknown_owner")
UNIT_IS_THE_SEATS = Clause(FORCES, "not_yours")
UNIT_IS_AN_ENEMY = Clause(FORCES, "not_enemy")
UNIT_IS_THERE = Clause(FORCES, "not_there")
UNIT_HAS_THE_MODELS = Clause(FORCES, "too_many")
WORD_IS_THE_MISSIONS = Clause(FORCES, "unknown_word")
NUMBER_IS_GIVEN = Clause(FORCES, "number_missing")
CASUALTIES = Clause(FORCES, "casualties")
DESTROYED = Clause(FORCES, "destroyed")
DAMAGE = Clause(FORCES, "damage")
EXIT = Clause(FORCES, "exit")
ARRIVAL = Clause(FORCES, "arrival")
STATUS_GAINED = Clause(FORCES, "status_gained")
STATUS_LOST = Clause(FORCES, "status_lost")

HOLDERS_FIT = Clause(CONTROL, "holders")
PLACE_CAN_BE_HANDLED = Clause(HANDLING, "no_such_place")
REPORT_IS_THE_MISSIONS = Clause(REPORTS, "no_such_report")
NUMBER_IS_IN_RANGE = Clause(REPORTS, "too_great")
CHOICE_FITS = Clause(CHOICES, "choice_fits")


def cite(part: Citing, general: str, code: str = "") -> Clause:
    """The part's own clause or, if the author gave it none, the general one."""
    return Clause(part.clause or general, code)
