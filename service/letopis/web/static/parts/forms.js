// Controls, forms and dialogs.

import { fill, focusKey, h } from "../core/dom.js";
import { errorText, notice, toast } from "./states.js";
import t from "./strings.js";

let hints = 0;

export function field(label, control, hint = null) {
  const id = hint && `hint-${++hints}`;
  if (hint) control.setAttribute("aria-describedby", id);
  return h(".field", h("label", h("span", label), control), hint && h("small.quiet", { id }, hint));
}

/** `choices` are pairs of a value and its label. */
export function select(name, choices, chosen = null, properties = {}) {
  const options = choices.map(([value, label]) =>
    h("option", { value: `${value}`, selected: value === chosen }, label),
  );
  return h("select", { name, ...properties }, options);
}

export function checkbox(name, label, checked = false, onChange = null) {
  const onchange = onChange && (({ target }) => onChange(target.checked));
  return h("label.check", h("input", { type: "checkbox", name, checked, onchange }), h("span", label));
}

/** A row of buttons of which one is pressed. */
export function segmented(label, choices, chosen, onChange) {
  const buttons = choices.map(([value, text]) => {
    const press = ({ currentTarget }) => {
      for (const button of buttons) button.setAttribute("aria-pressed", button === currentTarget);
      onChange(value);
    };
    const properties = { type: "button", "aria-pressed": value === chosen, "data-key": `${label} ${value}` };
    return h("button", { ...properties, onclick: press }, text);
  });
  return h(".segmented", { role: "group", "aria-label": label }, buttons);
}

/** Ignores presses while `work` runs. `disabled` would throw the keyboard's focus away. */
async function whileBusy(button, work, onError) {
  if (button.hasAttribute("aria-disabled")) return;
  button.setAttribute("aria-disabled", "true");
  try {
    await work();
  } catch (error) {
    onError(errorText(error));
  } finally {
    button.removeAttribute("aria-disabled");
  }
}

export function actionButton(selector, label, work, properties = {}) {
  const button = h(selector, { type: "button", ...properties, onclick: () => whileBusy(button, work, toast) }, label);
  return button;
}

/** A browser cannot point at a bad value that is folded away, and then says nothing. */
function unfold(control) {
  for (let at = control; (at = at.parentElement?.closest("details")); ) at.open = true;
}

/** `submit` gets the values by name, and the form. What it throws is shown above the button, or as a toast if the form has gone. */
export function form(submitLabel, submit, ...children) {
  const trouble = h(".trouble");
  const button = h("button.primary", { type: "submit" }, submitLabel);
  const onsubmit = (event) => {
    event.preventDefault();
    fill(trouble);
    const work = () => submit(Object.fromEntries(new FormData(element)), element);
    whileBusy(button, work, (text) => (element.isConnected ? fill(trouble, notice("bad", text)) : toast(text)));
  };
  // What was wrong with one file says nothing of the next.
  const onchange = ({ target }) => target.type === "file" && fill(trouble);
  const element = h("form.stack", { onsubmit, onchange }, children, trouble, h(".row", button));
  element.addEventListener("invalid", ({ target }) => unfold(target), { capture: true });
  return element;
}

/** Takes away what was said of a form's last submission, once that no longer describes it. */
export const clearTrouble = (form) => fill(form.querySelector(":scope > .trouble"));

/** Opens a modal dialog, which leaves the document when it is closed. */
export function dialog(title, ...children) {
  const close = h("button.plain", { type: "button", "aria-label": t.close, onclick: () => element.close() }, "✕");
  const key = document.activeElement?.dataset.key;
  const onclose = () => {
    element.remove();
    // The browser gives the keyboard back to the opener, but a live page may have drawn that anew.
    if (key && document.activeElement === document.body) focusKey(document, key);
  };
  const element = h(
    "dialog",
    { "aria-label": title, onclose },
    h(".stack", h(".dialog-head", h("h2", title), close), children),
  );
  document.body.append(element);
  element.showModal();
  element.querySelector(":is(input, textarea, select):enabled")?.focus();
  return element;
}

export function formDialog(title, submitLabel, submit, ...children) {
  const submitAndClose = async (...given) => {
    await submit(...given);
    element.close();
  };
  const element = dialog(title, form(submitLabel, submitAndClose, children));
  return element;
}

/** A link to copy by hand: plain http has no clipboard. */
export function linkField(label, link) {
  const value = new URL(link, location.origin).href;
  return field(label, h("input", { readonly: true, value, onfocus: ({ target }) => target.select() }));
}
