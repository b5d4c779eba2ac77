/** What this browser remembers. Games themselves live on the server. */

const KEY = "draft-fusion.1";

const defaults = {
  language: "",
  name: "",
  secondName: "",
  level: "",
  simple: false,
  tips: true,
  tipsSeen: /** @type {string[]} */ ([]),
  odds: false,
  animations: true,
  /** Recent tables whose Coach dice have been shown. */
  rolled: /** @type {string[]} */ ([]),
};

export const prefs = { ...defaults };

try {
  const stored = JSON.parse(localStorage.getItem(KEY) ?? "{}");
  for (const [name, usual] of Object.entries(defaults)) {
    if (stored[name]?.constructor === usual.constructor) Reflect.set(prefs, name, stored[name]);
  }
} catch {
  // Storage is blocked or damaged: the defaults serve.
}

/** @param {Partial<typeof prefs>} changes */
export function remember(changes) {
  Object.assign(prefs, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(prefs));
  } catch {
    // The choice then lasts until the page closes.
  }
}
