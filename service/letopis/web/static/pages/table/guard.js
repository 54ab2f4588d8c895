// A tap never lands on something that has only just appeared, or moved, or come to mean something else.

const CONTROLS = ":is(main, dialog) :is(button, a.button)";
const MOVED_PIXELS = 12;

/**
 * Such a control is `aria-disabled` for as long as `--settling` says, and so are all while an answer is on its way.
 * @param {() => unknown} moment What the controls are about. When it changes, they are all new.
 * @param {() => boolean} isBusy
 * @returns {() => void} To be called when either may have changed.
 */
export function guardTaps(moment, isBusy) {
  /** @type {Map<string, { x: number, y: number, since: number }>} */
  let known = new Map();
  /** @type {Element | undefined} */
  let topmost;
  let sheets = 0;
  let timer = 0;
  let startedEarly = false;

  /** @param {boolean} scrolled What the player has moved is not new. */
  function survey(scrolled = false) {
    const now = performance.now();
    const settling = Number.parseFloat(getComputedStyle(document.documentElement).getPropertyValue("--settling"));
    const sheet = [...document.querySelectorAll("dialog[open]")].at(-1);
    if (sheet !== topmost) [topmost, sheets] = [sheet, sheets + 1];
    const about = JSON.stringify([moment(), isBusy(), sheets]);
    const controls = /** @type {HTMLButtonElement[]} */ ([...(sheet ?? document).querySelectorAll(CONTROLS)]);
    const places = controls.map((control) => control.getBoundingClientRect());
    const before = known;
    known = new Map();
    let wait = 0;
    controls.forEach((control, index) => {
      let name = `${about} ${control.dataset.key ?? control.textContent} ${control.value}`;
      while (known.has(name)) name += "+";
      const [{ x, y }, was] = [places[index], before.get(name)];
      const since = was && (scrolled || Math.hypot(x - was.x, y - was.y) < MOVED_PIXELS) ? was.since : now;
      known.set(name, { x, y, since });
      wait = Math.max(wait, since + settling - now);
      mark(control, isBusy() || now < since + settling);
    });
    clearTimeout(timer);
    if (wait > 0) timer = setTimeout(survey, Math.min(wait, settling / 4), false);
  }

  /** @param {Event} event */
  const isOnFresh = ({ target }) => target instanceof Element && Boolean(target.closest("[data-fresh]"));

  addEventListener("pointerdown", (event) => (startedEarly = isOnFresh(event)), { capture: true });
  addEventListener(
    "click",
    (event) => {
      if (isOnFresh(event) || (startedEarly && event.detail > 0)) {
        event.preventDefault();
        event.stopPropagation();
      }
    },
    { capture: true },
  );
  addEventListener("scroll", () => survey(true), { capture: true, passive: true });
  new MutationObserver((changes) => changes.some(({ target }) => !(target instanceof SVGElement)) && survey()).observe(
    document.body,
    { subtree: true, childList: true, attributeFilter: ["open"] },
  );
  return () => survey();
}

/**
 * A button that a form has disabled for its own reasons is left alone.
 * @param {HTMLElement} control
 * @param {boolean} isFresh
 */
function mark(control, isFresh) {
  if (control.hasAttribute("data-fresh") === isFresh || (isFresh && control.hasAttribute("aria-disabled"))) return;
  control.toggleAttribute("data-fresh", isFresh);
  if (isFresh) control.setAttribute("aria-disabled", "true");
  else control.removeAttribute("aria-disabled");
}
