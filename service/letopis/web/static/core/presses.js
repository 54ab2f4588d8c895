// A browser sends no click if a live page draws the control anew while the mouse is down on it.

/** @param {Event} event */
const controlOf = ({ target }) => (target instanceof Element ? target.closest("button, a, input") : null);

/** Gives such a click to the control that has taken its place, if that is the same in every way. */
export function keepPresses() {
  /** @type {Element | null} */
  let pressed = null;
  addEventListener("mousedown", (event) => (pressed = event.button === 0 ? controlOf(event) : null));
  addEventListener("mouseup", (event) => {
    const released = controlOf(event);
    if (released instanceof HTMLElement && pressed?.isConnected === false && released.isEqualNode(pressed)) {
      released.click();
    }
    pressed = null;
  });
}
