// Building the document. A string is always a text node: nothing here parses markup.

/** An element from "tag.class.class", optional attributes and `on…` listeners, and children. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(properties)) assign(element, name, value);
  element.append(...nodes(children));
  return element;
}

function assign(element, name, value) {
  if (value === null || value === undefined) return;
  if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
  else if (name === "class") element.classList.add(...(value || "").split(" ").filter(Boolean));
  else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
  else element.setAttribute(name, value);
}

/** A list with an item for each of `contents`. */
export const listOf = (selector, contents) => h(selector, contents.map((content) => h("li", content)));

const nodes = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** Replaces the children. The keyboard stays on the control with the same `data-key`, if there still is one. */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...nodes(children));
  if (key) focusKey(element, key);
  return element;
}

export function focusKey(within, key) {
  within.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

/** A picture that the service drew, as an element. */
export function picture(svg) {
  return document.importNode(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement, true);
}

export function setTitle(text) {
  document.title = `${text} · Letopis`;
}

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
