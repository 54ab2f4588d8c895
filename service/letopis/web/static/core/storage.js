// What the browser keeps between visits. Where it keeps nothing, values last as long as the page.

const unsaved = new Map();

export function recall(key, fallback = null, storage = "localStorage") {
  if (unsaved.has(key)) return unsaved.get(key) ?? fallback;
  try {
    return JSON.parse(globalThis[storage].getItem(`letopis.${key}`)) ?? fallback;
  } catch {
    return fallback;
  }
}

/** Null forgets the key. */
export function remember(key, value, storage = "localStorage") {
  try {
    if (value === null) globalThis[storage].removeItem(`letopis.${key}`);
    else globalThis[storage].setItem(`letopis.${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}
