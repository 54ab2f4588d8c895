// What players reach for. A mission declares its own `controls` and `field_roles`; these are every mission's.

const SHARED_CONTROLS = {
  attest: { usual: ["holds", "number", "choices"], needs: ["holds", "number", "choices"] },
  enter_result: { usual: ["winner"] },
  scatter: { usual: ["hit", "arrow"] },
  set_board: { usual: ["pieces"], needs: ["pieces", "facing"] },
};

/** How an action or a shortcut is entered. */
export const controlOf = (rules, name) =>
  rules.controls.find((control) => control.name === name) ?? { name, ...SHARED_CONTROLS[name] };

/** The actions and shortcuts that get a button of their own in "setup" or in "play", in order. */
export const buttonsOf = (rules, when) =>
  rules.controls.filter(({ button }) => button === when).map(({ name }) => name);

/** Whether one value may stand in this list several times. */
export const isTally = (rules, field) => field === "faces" || rules.field_roles.tallies.includes(field);

/** Where it hardly matters which seat is named. */
export const IMPERSONAL = ["set_board", "call_time", "abandon", "enter_result"];
