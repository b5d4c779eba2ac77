/**
 * Keeps all that a later start needs, unpacked: Python's memory once it has imported the game, and
 * the files that it may still read. A copy that is missing or damaged only costs time.
 */

import { free, pack, unpack } from "./download.js";

/** Saved games come first, so nothing is kept with less room than this. In bytes. */
const ROOM = 400e6;
/** Writing would slow the first game's start, so it waits. In milliseconds. */
const SETTLED = 4_000;

/** @typedef {import("./download.js").Files} Files */

/** The browser's own digests first copy their input, which takes longer than this.
 * @param {import("./download.js").Bytes} bytes a whole buffer */
function checksum(bytes) {
  const words = new Int32Array(bytes.buffer, 0, bytes.length >> 2);
  let sum = bytes.length;
  for (let at = 0; at < words.length; at++) {
    sum = Math.imul(sum ^ (sum >>> 15) ^ words[at], 0x9e3779b1);
  }
  return `${[sum, ...bytes.subarray(words.byteLength)]}`;
}

export class StartCache {
  /** @param {import("./worker.js").Setup} setup */
  constructor({ name, bundles }) {
    this.name = `start ${name}`;
    // Every file is named after its content, so this belongs to one build.
    this.key = `${import.meta.url}?${bundles.map(({ url }) => url.split("/").pop())}`;
  }

  /** @returns {Promise<Files | undefined>} */
  async read() {
    try {
      const copy = await caches.match(this.key, { cacheName: this.name });
      const bytes = copy && new Uint8Array(await copy.arrayBuffer());
      if (bytes && checksum(bytes) === copy.headers.get("checksum")) return unpack(bytes);
    } catch {
      // Storage is blocked or damaged, or the page is on plain HTTP.
    }
  }

  /** Copies the files at once, and later writes them in place of another build's.
   * @param {Files} files */
  async write(files) {
    const bytes = pack(files);
    await new Promise((resolve) => setTimeout(resolve, SETTLED));
    try {
      await caches.delete(this.name);
      const { quota = 0, usage = 0 } = await navigator.storage.estimate();
      if (quota - usage < ROOM) return;
      const copy = new Response(bytes, { headers: { checksum: checksum(bytes) } });
      await (await caches.open(this.name)).put(this.key, copy);
    } catch {
      // The next start tries again.
    } finally {
      free([bytes]);
    }
  }
}
