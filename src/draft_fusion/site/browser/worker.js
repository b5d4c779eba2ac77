/** The worker that stands in for a server. client/lib/worker-host.js is the page's side. */

import { Database } from "./database.js";
import { downloadPart, reporter } from "./download.js";
import { startPython } from "./python.js";
// Named here, they are fetched with those above, and not a level at a time.
import "./snapshot.js";
import "./start-cache.js";
import "./xz.js";

/** @typedef {{url: string, size: number}[]} Bundles */
/** @typedef {{bundles: Bundles, parts: Record<string, Bundles>, name: string}} Setup */

/** As art/pictures.py writes an address. */
const PICTURE = /pictures\/([0-9a-f]{32})\.webp/g;

/** @type {Setup} */
let setup;
/** @type {Awaited<ReturnType<typeof startPython>>} */
let python;
/** @type {Database} */
let database;
/** A proxy of worker/host.py's Host. @type {any} */
let host;
/** @type {Promise<import("./workshop-jobs.js").JobWorkers | undefined> | undefined} */
let workshop;
/** The stored pictures that the page has been given. */
const sent = new Set();

/** @param {"download" | "browser" | "crash"} why @param {unknown} error */
function fail(why, error) {
  console.warn(error);
  postMessage({ type: "failed", why });
}

// The page sends nothing more until it hears "ready".
self.onmessage = async ({ data }) => {
  setup = data;
  try {
    python = await startPython(setup, reporter(), fail);
    await python.useEngine();
    database = new Database(
      setup.name,
      (id) => host.changed_elsewhere(id),
      (lost) => postMessage({ type: "storage", lost }),
    );
    host = python.load("draft_fusion.site.worker.host").Host(database, python.deck);
    self.onmessage = ({ data }) => serve(data).catch((error) => fail("crash", error));
    Object.assign(self, { pyodide: python.pyodide }); // For a debugger, and the tests.
    postMessage({ type: "ready" });
  } catch (error) {
    fail(error instanceof WebAssembly.CompileError ? "browser" : "crash", error);
  }
};

/** Gives nothing if it could not be downloaded, and then the next call tries again. */
async function addWorkshop() {
  // A browser remembers an import that failed, so the script waits for proof of a connection.
  const files = await downloadPart(setup.parts, "workshop").catch(console.warn);
  let workers;
  if (files) {
    workers = new (await import("./workshop-jobs.js")).JobWorkers(setup);
    python.install(files);
    python.load("draft_fusion.site.workshop.host").add_workshop(host, workers);
  } else workshop = undefined;
  postMessage({ type: "part", part: "workshop" });
  return workers;
}

function withWorkshop() {
  workshop ??= addWorkshop();
  return workshop;
}

/** @param {Record<string, any>} message */
async function serve({ type, id, ...message }) {
  if (type === "request") {
    const { method, address, body, files } = message;
    if (address.startsWith("workshop/") && setup.parts.workshop && !(await withWorkshop())) {
      return postMessage({ type: "closed", id });
    }
    const reply = await host.request(method, address, new Uint8Array(body), files);
    const [content, status, mediaType, fileName, policy] = reply.toJs();
    reply.destroy();
    const drawn = /^(decks|workshop)\//.test(address) && !fileName && !policy;
    const pictures = drawn ? await newPictures(await new Response(content).text()) : undefined;
    postMessage({
      type: "reply",
      id,
      body: content,
      status,
      mediaType,
      fileName,
      policy,
      pictures,
    });
  } else if (type === "workshop") {
    const workers = await withWorkshop();
    workers?.prepare();
    postMessage({ type: workers ? "reply" : "closed", id });
  } else if (type === "open") {
    const send = (/** @type {string} */ text) => postMessage({ type: "message", id, text });
    await host.open(id, message.table, send);
    postMessage({ type: "closed", id });
  } else host.receive(id, message.text);
}

/** The stored pictures that a reply names, and that the page lacks. @param {string} text */
async function newPictures(text) {
  const names = new Set(Array.from(text.matchAll(PICTURE), ([, name]) => name));
  const wanted = [...names].filter((name) => !sent.has(name));
  const { value = [] } = wanted.length ? await database.attempt("smallPictures", wanted) : {};
  for (const { name } of value) sent.add(name);
  return value;
}
