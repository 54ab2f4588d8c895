"""The rules of Anima Tactics that the missions rest on."""

from letopis.engine.rulings import Clause

MODEL_IS_IN_A_ROSTER = Clause("A01", "unknown")
MODEL_IS_ON_THE_TABLE = Clause("A01", "absent")
SEAT_COMMANDS_THE_MODEL = Clause("A01", "command")

DEPLOYMENT_IS_UNDER_WAY = Clause("A02", "phase")
MODEL_AWAITS_DEPLOYMENT = Clause("A02", "placed")
SEAT_HAS_MODELS_TO_DEPLOY = Clause("A02", "none_left")
ADVANCE_KEEPS_FROM_ENEMIES = Clause("A02", "advanced")
REST_DEPLOYED = Clause("A02", "rest")

PLAY_HAS_BEGUN = Clause("A03", "phase")
SEAT_IS_STILL_PLAYING = Clause("A03", "finished")
SEAT_FINISHES = Clause("A03", "waiting")
TURN_BEGINS = Clause("A03", options=("turns",))

AP_ARE_PAID = Clause("A04")
AP_GAINED = Clause("A04", "gained")

MOVE_IS_WITHIN_ALLOWANCE = Clause("A05")
SPEED_BONUS = Clause("A05", "bonus")
ONE_MOVE_A_TURN = Clause("A05", "once")

CHARGE_IS_STRAIGHT = Clause("A06", "straight")
CHARGE_REACHES_AN_ENEMY = Clause("A06", "contact")

BASE_IS_ON_THE_TABLE = Clause("A07", "edge")
BASES_DO_NOT_OVERLAP = Clause("A07", "overlap")
BASE_IS_CLEAR_OF_TERRAIN = Clause("A07", "terrain")
PATH_IS_CLEAR_OF_TERRAIN = Clause("A07", "path")
PATH_IS_CLEAR_OF_MODELS = Clause("A07", "models")

MODEL_IS_DISPLACED = Clause("A08")
CAUSE_FITS_ITS_SOURCE = Clause("A08", "source")

LP_LOST = Clause("A09", "lost")
LP_REGAINED = Clause("A09", "regained")
MODEL_HAS_LP = Clause("A09", "none")

BLOW_HAS_A_STRIKER = Clause("A10", "striker")
STRIKER_IS_IN_CONTACT = Clause("A10")
MODEL_ENTERS_MELEE = Clause("A10", "entered")
MODEL_LEAVES_MELEE = Clause("A10", "left")

MODEL_DIES = Clause("A11")
MODEL_IS_REVIVED = Clause("A11", "revived")
ONLY_THE_DEAD_ARE_REVIVED = Clause("A11", "alive")

MODEL_IS_SUMMONED = Clause("A12")
MODEL_CAN_BE_SUMMONED = Clause("A12", "summon")

MODEL_HIDES = Clause("A13")
MODEL_IS_NOT_YET_HIDDEN = Clause("A13", "already")
MODEL_IS_REVEALED = Clause("A13", "revealed")
ONLY_THE_HIDDEN_ARE_REVEALED = Clause("A13", "seen")

COUNTER_IS_PLACED = Clause("A14")
COUNTER_IS_REMOVED = Clause("A14", "removed")
COUNTER_IS_ON_THE_TABLE = Clause("A14", "absent")
COUNTER_HAS_A_FREE_ID = Clause("A14", "taken")
COUNTERS_ARE_FEW = Clause("A14", "many")

MODEL_INFILTRATES = Clause("A15")
MODEL_HAS_INFILTRATION = Clause("A15", "ability")
INFILTRATOR_APPEARS = Clause("A15", "appears")
INFILTRATOR_MAKES_ROOM = Clause("A15", "crowded")
REVEAL_NAMES_A_COUNTER = Clause("A15", "counter")
REAL_COUNTER_WAS_KEPT = Clause("A15", "discarded")
ONE_COUNTER_IS_KEPT = Clause("A15", "last")

MODEL_IS_HYPNOTISED = Clause("A16")
HYPNOSIS_TAKES_AN_ENEMY = Clause("A16", "enemy")
MODEL_IS_RELEASED = Clause("A16", "released")
ONLY_THE_HYPNOTISED_ARE_RELEASED = Clause("A16", "free")

MODEL_IS_ACTIVATED = Clause("A17")
ACTIVATIONS_ARE_CHECKED = Clause("A17", "unchecked")
ONE_ACTIVATION_A_TURN = Clause("A17", "once")
ACTIVATIONS_ALTERNATE = Clause("A17", "turn")
NO_ACTIVATION_AFTER_THE_END = Clause("A17", "finished")

CONTACT_AGREES_WITH_THE_LOG = Clause("A18")
