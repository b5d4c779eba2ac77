/** Copies in `localStorage` that spare a wait for a site's worker. A lost one costs only time. */

/** The browser's own digests come later, when the page may have closed. @param {string} text */
function checksum(text) {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (31 * sum + text.charCodeAt(at)) | 0;
  return `${sum} `;
}

/** @param {string} key @param {unknown} [value] none removes it */
export function store(key, value) {
  try {
    localStorage.removeItem(key);
    const text = value && JSON.stringify(value);
    if (typeof text === "string") localStorage.setItem(key, checksum(text) + text);
  } catch {
    // Storage is blocked or full.
  }
}

/** @param {string} key @returns {any} undefined if it is missing or damaged */
export function stored(key) {
  try {
    const whole = localStorage.getItem(key) ?? "";
    const text = whole.slice(whole.indexOf(" ") + 1);
    return whole === checksum(text) + text ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}
