/** Starts Pyodide with the game imported: from a snapshot of its memory, if there is one. */

import { download, free } from "./download.js";
import { restoreMemory, takeSnapshot } from "./snapshot.js";
import { StartCache } from "./start-cache.js";

/** Paths under this go into Python's file system. */
const PACKAGES = "packages/";
const HOST = "draft_fusion.site.worker.host";
const RESCAN = "import importlib; importlib.invalidate_caches()";
const IMPORTED = `import sys
"\\n".join(getattr(module, "__file__", None) or "" for module in sys.modules.values())`;

/** @typedef {import("./download.js").Files} Files */

/** What an import makes lasts for good, and looking through it for garbage slows the start.
 * @param {string} module */
const importing = (module) => `import gc; gc.disable(); import ${module}; gc.freeze(); gc.enable()`;

/** @param {import("./download.js").Bytes} script */
async function load(script) {
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return import(url).finally(() => URL.revokeObjectURL(url));
}

/**
 * @param {import("./worker.js").Setup} setup
 * @param {(share: number) => void} report how much of a player's files has arrived
 * @param {(why: "download" | "crash", error: unknown) => void} fail
 */
export async function startPython(setup, report, fail) {
  const crashed = (/** @type {unknown} */ error) => fail("crash", error);
  const cache = new StartCache(setup);
  const kept = await cache.read();
  if (kept) report(1);
  const arriving = kept ? undefined : download(setup.bundles, report);
  arriving?.all.catch((error) => fail("download", error));
  /** @type {Files} */
  const files = kept ?? new Map();
  const file = (/** @type {string} */ name) =>
    /** @type {import("./download.js").Bytes} */ (files.get(name));

  /** Adds a download to `files`. @param {Promise<Files> | undefined} more */
  async function receive(more) {
    const arrived = await more?.catch(() => /** @type {Promise<never>} */ (new Promise(() => {})));
    for (const [name, bytes] of arrived ?? []) files.set(name, bytes);
    return arrived ?? new Map();
  }

  /** Emscripten's module. @type {any} */
  let emscripten;
  const pathOf = (/** @type {string} */ name) =>
    `${emscripten.API.sitePackages}/${name.slice(PACKAGES.length)}`;

  /** @param {Files} more @param {boolean} canOwn whether their memory may be kept, to save a copy */
  function write(more, canOwn) {
    const folders = new Set();
    for (const [name, bytes] of more) {
      if (!name.startsWith(PACKAGES)) continue;
      const path = pathOf(name);
      const folder = path.slice(0, path.lastIndexOf("/"));
      if (!folders.has(folder)) emscripten.FS.mkdirTree(folder);
      folders.add(folder);
      // An import only needs to find an extension that is linked already.
      emscripten.FS.writeFile(path, extensions.has(name) ? "" : bytes, { canOwn });
    }
  }

  /** Those that a player needs, by name. @type {Map<string, Promise<WebAssembly.Module>>} */
  const extensions = new Map();
  function compileExtensions() {
    for (const [name, bytes] of files) {
      if (name.endsWith(".so")) extensions.set(name, WebAssembly.compile(bytes));
    }
  }

  /** Linked before anything has run, the extensions get the addresses that a snapshot knows. */
  async function prepareFiles() {
    if (arriving) await receive(arriving.each[1]).then(compileExtensions);
    write(files, false);
    emscripten.ENV.PYTHONPATH = emscripten.API.sitePackages; // The standard library is there too.
    for (const [name, compiling] of extensions) {
      const loading = [await compiling, { loadAsync: true }, pathOf(name), {}];
      const exports = await emscripten.loadWebAssemblyModule(...loading);
      emscripten.newDSO(pathOf(name), undefined, exports).global = false;
    }
  }

  await receive(arriving?.each[0]);
  const starting = Promise.all([
    load(file("pyodide.mjs")),
    load(file("pyodide.asm.mjs")),
    WebAssembly.compile(file("pyodide.asm.wasm")),
  ]);
  if (kept) compileExtensions();
  const [{ loadPyodide }, runtime, interpreter] = await starting;

  // Pyodide would fetch its WebAssembly and its standard library itself, with no progress.
  const { fetch } = self;
  self.fetch = async (url, options) =>
    /\.(wasm|zip)$/.test(`${url}`) ? new Response() : fetch(url, options);
  WebAssembly.instantiateStreaming = (_, imports) => {
    const started = WebAssembly.instantiate(interpreter, imports);
    started.catch(crashed);
    return started.then((instance) => ({ instance, module: interpreter }));
  };

  const pyodide = await loadPyodide({
    indexURL: "./",
    async createPyodideModule(/** @type {object} */ settings) {
      emscripten = settings;
      await runtime.default(settings);
      if (kept) restoreMemory(emscripten, files);
      return emscripten;
    },
    fsInit: () => prepareFiles().catch((error) => new Promise(() => crashed(error))),
    lockFileContents: new TextDecoder().decode(file("pyodide-lock.json")),
    env: { PYTHONOPTIMIZE: "2", PYDANTIC_DISABLE_PLUGINS: "1" },
    _loadSnapshot: files.get("snapshot")?.slice(),
  });
  pyodide._api.on_fatal = crashed;
  self.fetch = fetch;

  for (const bundle of arriving?.each.slice(2) ?? []) write(await receive(bundle), false);
  const deck = new TextDecoder().decode(file("deck.json"));
  const engine = file("engine.wasm").slice();
  const spent = [...files.values()];
  // Every start from one snapshot would draw the same numbers.
  if (kept) pyodide.runPython("import random; random.seed()");
  else {
    pyodide.runPython(RESCAN);
    pyodide.runPython(importing(HOST));
    pyodide.pyimport(HOST).prepare(deck);
    // Python never reads a module twice.
    const imported = new Set(pyodide.runPython(IMPORTED).split("\n"));
    for (const name of files.keys()) {
      if (!name.endsWith(".pyc") || !imported.has(pathOf(name))) continue;
      emscripten.FS.unlink(pathOf(name));
      files.delete(name);
    }
    cache.write(new Map([...files, ...takeSnapshot(pyodide, emscripten)]));
  }
  free(spent);

  return {
    pyodide,
    deck,
    memory: () => emscripten.HEAP8.length,
    /** @param {Files} more which are taken */
    install(more) {
      write(more, true);
      more.clear();
      pyodide.runPython(RESCAN);
    },
    /** @param {string} module */
    load(module) {
      pyodide.runPython(importing(module));
      return pyodide.pyimport(module);
    },
    /** Has the engine's entries run in this module, or else in a player's. */
    async useEngine(bytes = /** @type {BufferSource} */ (engine)) {
      const { instance } = await WebAssembly.instantiate(bytes);
      const bridge = pyodide.pyimport("draft_fusion.engine.runtime.wasm_bridge");
      bridge.use(bridge.in_pyodide(instance.exports));
      return instance.exports;
    },
  };
}
