/** Python's memory as files. Pyodide's own snapshot would hold the blank pages too: a quarter. */

const PAGE = 1 << 16;
const MEMORY = "memory/";

/** The files are views, and hold only until Python runs again.
 * @param {any} pyodide @param {any} emscripten @returns {import("./download.js").Files} */
export function takeSnapshot(pyodide, emscripten) {
  const { HEAP8, HEAPU8, HEAP32 } = emscripten;
  // Given as an option, it would also put every JavaScript global behind a proxy.
  pyodide._api.config._makeSnapshot = true;
  emscripten.HEAP8 = new Int8Array();
  const files = new Map([["snapshot", pyodide.makeMemorySnapshot()]]);
  emscripten.HEAP8 = HEAP8;
  for (let start = 0; start < HEAP8.length; start += PAGE) {
    let isUsed = false;
    for (let at = start / 4; at < (start + PAGE) / 4 && !isUsed; at++) isUsed = HEAP32[at] !== 0;
    const isLast = start + PAGE === HEAP8.length; // It tells the memory's size.
    if (isUsed || isLast) files.set(MEMORY + start, HEAPU8.subarray(start, start + PAGE));
  }
  return files;
}

/** Into an interpreter that has not run. @param {any} emscripten
 * @param {import("./download.js").Files} files */
export function restoreMemory(emscripten, files) {
  for (const [name, page] of [...files].reverse()) {
    if (!name.startsWith(MEMORY)) continue;
    const start = Number(name.slice(MEMORY.length));
    if (start >= emscripten.HEAP8.length) emscripten.growMemory(start + PAGE);
    emscripten.HEAPU8.set(page, start);
  }
}
