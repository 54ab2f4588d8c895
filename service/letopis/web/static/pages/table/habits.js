// What players reach for. A mission that is not mentioned here is playable all the same, from its offers and schemas.

/** The actions that get a button of their own, in order. The rest are in the menu. */
export const WHILE_SETTING_UP = ["place_altar", "deploy", "infiltrate", "end_deployment", "deploy_unit", "deploy_army"];
export const WHILE_PLAYING = [
  ...["pick_up", "pass", "goal", "move", "activate", "lose_lp", "slay", "end_turn"],
  ...["take_shard", "move_unit", "roll_distance", "declare_target", "report_combat", "sweep_unit", "call_strike"],
  ...["report_wounds", "end_phase", "end_player_turn"],
];

/** Those that most games never see, and that get no button on a mere guess. */
export const SELDOM = ["activate", "infiltrate", "call_strike", "sweep_unit"];

/** The fields that say whom an action is about. */
export const SUBJECTS = ["character", "unit", "bearer", "model"];

/** The fields that name models of an action's `unit`, and so wait for it to be chosen. */
export const OF_THE_UNIT = ["model", "models", "to", "via", "saves"];

/** Optional fields that are shown without asking for more. */
export const USUAL_FIELDS = {
  attest: ["holds", "number", "choices"],
  deploy_army: ["aboard"],
  deploy_unit: ["reserve"],
  enter_result: ["winner"],
  infiltrate: ["real"],
  lose_lp: ["by"],
  move_unit: ["touching"],
  report_damage: ["result"],
  report_wounds: ["models"],
  reveal: ["counter"],
  roll_distance: ["terrain"],
  scatter: ["hit", "arrow"],
  slay: ["source", "by"],
  take_test: ["kind", "modifier"],
};

/** Lists in which one value may stand several times. */
export const TALLIES = ["faces", "models"];

/** What a shared phone usually enters for every seat at once. */
export const TOGETHER = ["end_turn", "end_deployment"];

/** What a duty may call for. */
export const DUTIFUL = ["move_unit", "roll_distance", "take_shard", "disembark_unit"];

/** What has the duties checked. */
export const CLOSING = ["end_phase", "end_player_turn"];

/** Numbers that are lengths. */
export const LENGTHS = ["distance", "bonus", "from_centre", "from_altar", "from_edge", "from_enemy"];

/** Where it hardly matters which seat is named. */
export const IMPERSONAL = ["set_board", "call_time", "abandon", "enter_result"];

/** An action with its `values` filled in from the game, and the answer to the question that it leads to. */
export const SHORTCUTS = {
  goal: {
    mission: "football",
    type: "move",
    values: (play) => ({ model: play.carrier }),
    answers: "F18",
    answer: { type: "attest", holds: true },
  },
};
