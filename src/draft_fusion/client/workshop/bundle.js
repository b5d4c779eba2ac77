/** Several files, or a folder, as one ZIP: the server then has one kind of upload to check. */

import { t } from "../lib/i18n.js";

/** @typedef {[path: string, file: File]} Entry */

export const MOST_MEGABYTES = 500;
const MOST_FILES = 2000;
export const isPicture = (/** @type {string} */ name) =>
  /\.(png|jpe?g|webp|gif|bmp|tiff?|heic|avif|svg|psd)$/i.test(name);
const isDeckFile = (/** @type {string} */ name) => /\.(xlsx?|ods|[ct]sv|json)$/i.test(name);

/** Must be called during the drop, after which the browser empties the transfer.
 * @param {DataTransfer} transfer @returns {Promise<Entry[]>} */
export async function droppedFiles(transfer) {
  const roots = [...transfer.items].map((item) => item.webkitGetAsEntry());
  if (!roots.some((root) => root?.isDirectory)) return chosenFiles(transfer.files);
  /** @type {Entry[]} */
  const found = [];
  for (const entry of roots) {
    if (found.length > MOST_FILES) break;
    if (entry?.isFile) {
      const read = /** @type {FileSystemFileEntry} */ (entry);
      const file = await new Promise((resolve, reject) => read.file(resolve, reject));
      found.push([entry.fullPath.slice(1), file]);
    } else if (entry && !entry.name.startsWith(".")) {
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      /** @returns {Promise<FileSystemEntry[]>} A folder is listed in batches. */
      const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      for (let batch = await next(); batch.length; batch = await next()) roots.push(...batch);
    }
  }
  return found;
}

/** @param {FileList | null} files @returns {Entry[]} */
export const chosenFiles = (files) =>
  [...(files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]);

/** One deck's file or ZIP as it is, and anything else as a ZIP. @param {Entry[]} entries */
export async function bundle(entries) {
  const [[first, only]] = entries;
  if (entries.length === 1 && !isPicture(first)) return only;
  if (entries.length > MOST_FILES) {
    throw new Error(t("it holds more than {n} files", { n: MOST_FILES }));
  }
  // Nothing else in a folder need leave the computer.
  const wanted = entries.filter(([path]) => isPicture(path) || isDeckFile(path));
  if (!wanted.length) throw new Error(t("it holds no deck and no pictures"));
  if (wanted.reduce((sum, [, file]) => sum + file.size, 0) > MOST_MEGABYTES * 2 ** 20) {
    throw new Error(t("it is larger than {n} MB", { n: MOST_MEGABYTES }));
  }
  const name = wanted.find(([path]) => isDeckFile(path))?.[1].name ?? first.split("/")[0];
  return new File(await zip(wanted), `${name.replace(/\.\w+$/, "")}.zip`);
}

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, n) => {
  for (let bit = 0; bit < 8; bit++) n = n & 1 ? 0xedb88320 ^ (n >>> 1) : n >>> 1;
  return n;
});

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = -1;
  for (let n = 0; n < bytes.length; n++) crc = CRC_TABLE[(crc ^ bytes[n]) & 255] ^ (crc >>> 8);
  return ~crc;
}

/** Little-endian numbers of two and four bytes. */
const short = (/** @type {number} */ n) => [n & 255, (n >>> 8) & 255];
const long = (/** @type {number} */ n) => [...short(n), ...short(n >>> 16)];
const zeros = (/** @type {number} */ count) => Array(count).fill(0);

/** Uncompressed, since pictures already are. @param {Entry[]} entries */
async function zip(entries) {
  const [version, utf8] = [short(20), short(0x800)];
  /** @type {BlobPart[]} */
  const parts = [];
  const listing = [];
  let offset = 0;
  for (const [path, file] of entries) {
    const name = new TextEncoder().encode(path);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const sizes = [long(bytes.length), long(bytes.length), short(name.length), short(0)];
    const about = [version, utf8, zeros(6), long(crc32(bytes)), ...sizes].flat();
    const header = Uint8Array.from([...long(0x04034b50), ...about, ...name]);
    parts.push(header, bytes);
    listing.push(...long(0x02014b50), ...version, ...about, ...zeros(10), ...long(offset), ...name);
    offset += header.length + bytes.length;
  }
  const count = short(entries.length);
  const end = [long(0x06054b50), zeros(4), count, count, long(listing.length), long(offset), 0, 0];
  return [...parts, Uint8Array.from(listing), Uint8Array.from(end.flat())];
}
