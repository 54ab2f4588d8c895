"""The base game's rules, as far as missions lean on them."""

from letopis.engine.rulings import Clause

OWN_TURN = Clause("W01", "turn")
RIGHT_PHASE = Clause("W01", "phase")

UNIT_EXISTS = Clause("W02", "unknown")
UNIT_IS_OWN = Clause("W02", "own")
UNIT_IS_AN_ENEMY = Clause("W02", "enemy")
UNIT_IS_IN_PLACE = Clause("W02", "place")
MODEL_IS_OF_THE_UNIT = Clause("W02", "model")
EVERY_MODEL_IS_PLACED = Clause("W02", "placed")
POSITIONS_ARE_GIVEN_ONE_WAY = Clause("W02", "positions")
UNIT_IS_FREE_TO_ACT = Clause("W02", "hindered")

MOVE = Clause("W03")
MOVE_IS_WITHIN_ALLOWANCE = Clause("W03", "allowance")
ONE_MOVE_OF_A_KIND = Clause("W03", "once")
MOVE_SUITS_THE_UNIT = Clause("W03", "kind")
DISTANCE_IS_ROLLED_FIRST = Clause("W03", "unrolled")
DISTANCE_IS_ROLLED_ONCE = Clause("W03", "rolled")
DISTANCE_ROLL = Clause("W03", "roll")

MODEL_STAYS_ON_THE_TABLE = Clause("W04", "edge")
NO_IMPASSABLE_TERRAIN = Clause("W04", "impassable")
BASES_DO_NOT_OVERLAP = Clause("W04", "overlap")
MODEL_KEEPS_OFF_THE_ENEMY = Clause("W04", "enemy")

DIFFICULT_TERRAIN = Clause("W05")
DIFFICULT_TERRAIN_IS_ROLLED_FOR = Clause("W05", "unrolled")

DANGEROUS_TERRAIN = Clause("W06")

EMBARKING = Clause("W07", "embark")
DISEMBARKING = Clause("W07", "disembark")
TRANSPORT_HAS_ROOM = Clause("W07", "room")
PASSENGERS_ARE_INFANTRY = Clause("W07", "infantry")
ACCESS_POINT_IS_NEAR = Clause("W07", "access")
NOT_IN_AND_OUT_IN_ONE_TURN = Clause("W07", "once")

CHARACTER_JOINS = Clause("W08", "join")
CHARACTER_LEAVES = Clause("W08", "leave")
ONLY_A_CHARACTER_JOINS = Clause("W08", "character")
HOST_CAN_BE_JOINED = Clause("W08", "host")
CHARACTER_IS_NEAR = Clause("W08", "near")

RESERVE_ROLL = Clause("W09")
ARRIVAL = Clause("W09", "arrive")
ARRIVING_UNIT_IS_THE_ONE_DUE = Clause("W09", "due")

MISHAP = Clause("W10")
MISHAP_TABLE = Clause("W10", "table")
MISPLACED = Clause("W10", "misplaced")

ATTACK = Clause("W11")
ONE_TARGET_A_PHASE = Clause("W11", "once")
SHOOT_OR_RUN = Clause("W11", "run")
QUOTED_VALUE_IS_THE_PRESENT_ONE = Clause("W11", "quoted")

CHARGE_HAS_A_TARGET = Clause("W12", "target")
UNIT_MAY_CHARGE = Clause("W12", "barred")
CHARGE_ENDS_IN_CONTACT = Clause("W12", "contact")
COMBAT_BEGINS = Clause("W12", "engaged")
UNITS_ARE_IN_ONE_COMBAT = Clause("W12", "combat")
COMBAT_IS_FOUGHT_ONCE = Clause("W12", "once")
COMBAT_RESULT = Clause("W12", "result")
ONLY_A_WINNER_FOLLOWS_UP = Clause("W12", "winner")
SWEEPING_ADVANCE = Clause("W12", "sweep")

LEADERSHIP_TEST = Clause("W13")
FEARLESS = Clause("W13", "fearless")
HEAVY_LOSSES = Clause("W13", "losses")
PINNED = Clause("W13", "pinned")
VEHICLES_TAKE_NO_TESTS = Clause("W13", "vehicle")

FALL_BACK = Clause("W14")
FLEES_THE_TABLE = Clause("W14", "edge")
ENEMY_STOPS_REGROUPING = Clause("W14", "enemy")
REGROUPING = Clause("W14", "regroup")
REGROUPED = Clause("W14", "regrouped")

TO_WOUND = Clause("W15", "wound")
ALLOCATION = Clause("W15", "allocate")
COVER = Clause("W15", "cover")
SAVES = Clause("W15", "save")
SAVE_IS_ONE_THAT_THE_UNIT_HAS = Clause("W15", "claimed")
CASUALTIES = Clause("W15", "casualties")
WOUNDS_ARE_THERE_TO_LOSE = Clause("W15", "wounds")
UNIT_DESTROYED = Clause("W15", "destroyed")

PENETRATION = Clause("W16", "penetration")
VEHICLE_DAMAGE = Clause("W16")
DAMAGE_SUITS_THE_UNIT = Clause("W16", "kind")
EXPLOSION = Clause("W16", "explosion")
CAUGHT_IN_THE_EXPLOSION = Clause("W16", "caught")
PASSENGERS_BAIL_OUT = Clause("W16", "passengers")

UNDER_THE_BLAST = Clause("W17")
MODELS_UNDER_THE_BLAST = Clause("W17", "models")
HOLE_IS_OVER_THE_VEHICLE = Clause("W17", "hole")
SIDE_FACING_THE_BLAST = Clause("W17", "side")
