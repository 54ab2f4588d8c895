import { actionButton } from "./forms.js";

/**
 * A button that closes its dialog once its work is done.
 * @type {(selector: string, label: string, work: () => unknown) => HTMLElement}
 */
export function closingButton(selector, label, work) {
  const button = actionButton(selector, label, async () => {
    await work();
    button.closest("dialog").close();
  });
  return button;
}
