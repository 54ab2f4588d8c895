// Buttons that close the dialog which they stand in.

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

/**
 * A click's handler that closes the dialog first, so that the next one can take its place.
 * @type {(next?: () => unknown) => (click: { currentTarget: Element }) => void}
 */
export const closeThen = (next) => (click) => {
  click.currentTarget.closest("dialog")?.close();
  next?.();
};
