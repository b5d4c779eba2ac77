/** Fetches the bundles that site/bundles.py packs. */

import { XzReadableStream } from "./xz.js";

/** A download that brings nothing for this long has failed. In milliseconds. */
const STALLED = 30_000;

/** So many bundles have the line to themselves in turn, so that work can begin on each. */
const FIRST = 2;

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {Map<string, Bytes>} Files by path */

/**
 * @param {{url: string, size: number}[]} bundles
 * @param {(share: number) => void} report how much has arrived
 */
export function download(bundles, report) {
  const total = bundles.reduce((sum, { size }) => sum + size, 0);
  const stop = new AbortController();
  const watch = () => setTimeout(() => stop.abort(), STALLED);
  let [arrived, timer] = [0, watch()];

  /** @param {number} bytes */
  function count(bytes) {
    clearTimeout(timer);
    timer = watch();
    arrived += bytes;
    report(arrived / total);
  }

  /** @param {string} url @param {RequestCache} cache */
  async function get(url, cache) {
    const { ok, status, body } = await fetch(url, { cache, signal: stop.signal });
    if (!ok || !body) throw new Error(`${url}: ${status}`);
    let own = 0;
    /** @type {Transformer<Uint8Array, Uint8Array>} */
    const counting = {
      transform(chunk, output) {
        own += chunk.length;
        count(chunk.length);
        output.enqueue(chunk);
      },
    };
    // One bundle is unpacked at a time, and the others must not wait for it on the line.
    const counter = new TransformStream(counting, {}, { highWaterMark: Infinity });
    try {
      // The checksum of xz tells a damaged or cut-off file.
      const plain = new XzReadableStream(body.pipeThrough(counter));
      return unpack(new Uint8Array(await new Response(plain).arrayBuffer()));
    } catch (error) {
      arrived -= own;
      throw error;
    }
  }

  /** @type {Promise<Files>[]} */
  const each = [];
  for (const { url } of bundles) {
    const turn = Promise.resolve(each.slice(0, FIRST).at(-1));
    // The second try goes past the browser's cache, which may have kept a bad answer.
    each.push(turn.then(() => get(url, "default").catch(() => get(url, "reload"))));
  }
  const all = Promise.all(each).finally(() => clearTimeout(timer));
  return { each, all: all.then((found) => new Map(found.flatMap((files) => [...files]))) };
}

/** Tells the page each new percent of something that it shows a bar for.
 * @param {string} [part] none for a player's own files */
export function reporter(part) {
  let last = -1;
  return (/** @type {number} */ share) => {
    const percent = Math.floor(share * 100);
    if (percent !== last) postMessage({ type: part ? "part" : "progress", part, percent });
    last = percent;
  };
}

/** @param {import("./worker.js").Setup["parts"]} parts @param {string} part */
export async function downloadPart(parts, part) {
  const report = reporter(part);
  report(0);
  const files = await download(parts[part], report).all;
  postMessage({ type: "downloaded", part });
  return files;
}

/** @param {Bytes} bytes @returns {Files} views of them */
export function unpack(bytes) {
  let end = bytes.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  const files = new Map();
  for (const [path, size] of Object.entries(sizes)) {
    files.set(path, bytes.subarray(end, end + size));
    end += size;
  }
  return files;
}

/** @param {Files} files @returns {Bytes} what `unpack` takes */
export function pack(files) {
  const sizes = Object.fromEntries(Array.from(files, ([path, { length }]) => [path, length]));
  const parts = [new TextEncoder().encode(`${JSON.stringify(sizes)}\n`), ...files.values()];
  const bytes = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let end = 0;
  for (const part of parts) {
    bytes.set(part, end);
    end += part.length;
  }
  return bytes;
}

/** Frees their buffers by sending them nowhere: a worker seldom collects its garbage.
 * @param {Iterable<Bytes>} spent */
export function free(spent) {
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(null, [...new Set(Array.from(spent, ({ buffer }) => buffer))]);
  port1.close();
}
