/** A static site's stand-in for the server: requests and sockets go to a worker. */

import { store, stored } from "./copies.js";
import { baseAddress, storageName, site as thisSite } from "./site.js";
import { startWorker } from "./workers.js";

/** @typedef {"download" | "browser" | "crash"} Failure */

/** A small file that takes this long is not coming. In milliseconds. */
const STALLED = 30_000;

/** A saved board's cards lack only a bonus's marks, so its move is answered first. */
const MARKS_LATER = 1_200;

/** As art/pictures.py writes an address. */
const PICTURE = /pictures\/([0-9a-f]{32})\.webp/g;
/** A copy of the Workshop's list of decks, so that the start page need not wait for the worker. */
const DECKS = storageName("draft-fusion.decks");

/** Fires "change" whenever one of its public fields does. */
export class WorkerHost extends EventTarget {
  /** How much of the worker's download has arrived. */
  percent = 0;
  started = false;
  ready = false;
  /** @type {Failure | null} */
  failure = null;
  storageLost = false;
  /** The percent of what is under way for the Workshop. @type {Record<string, number | undefined>} */
  parts = {};
  /** The parts of the site that this page has needed. @type {string[]} */
  used = [];
  /** The address here of each stored picture, by name. @type {Map<string, string>} */
  #pictures = new Map();
  /** Whether there may be decks that the copy of their list lacks. */
  #decksChange = false;
  /** @type {ReturnType<typeof startWorker> | undefined} */
  #worker;
  /** Messages wait here until the worker is ready, through failed downloads too.
   * @type {{address?: string}[]} */
  #queue = [];
  /** Who hears the worker about each request or socket. @type {Map<number, (news: any) => void>} */
  #listeners = new Map();
  #lastId = 0;

  /** @param {import("./site.js").Site} site */
  constructor(site) {
    super();
    this.site = site;
    // On a first visit the worker's download waits, to leave the line to the start page.
    if (navigator.serviceWorker?.controller) this.start();
  }

  /** The browser's cache may have kept a network's sign-in page in place of a script. */
  async tryAgain() {
    this.#change({ percent: 0, failure: null });
    const scripts = this.site.workerFiles.map(async (url) => {
      const signal = AbortSignal.timeout(STALLED);
      await (await fetch(url, { cache: "reload", signal })).blob();
    });
    await Promise.allSettled(scripts);
    this.start();
  }

  start() {
    if (this.#worker) return;
    if (!(globalThis.WebAssembly && globalThis.Worker && globalThis.DecompressionStream)) {
      return this.#fail("browser");
    }
    this.#worker = startWorker(this.site.worker, (news) => this.#hear(news));
    /** @param {{url: string, size: number}[]} bundles */
    const located = (bundles) =>
      bundles.map(({ url, size }) => ({ url: baseAddress() + url, size }));
    const parts = Object.entries(this.site.parts).map(([name, part]) => [name, located(part)]);
    this.#worker.post({
      bundles: located(this.site.bundles),
      parts: Object.fromEntries(parts),
      name: storageName("draft-fusion"),
    });
    this.#change({ started: true, percent: 0, failure: null });
  }

  /** @param {string} address after `api/` @param {string} method @param {BodyInit} [content]
   * @returns {Promise<Response>} */
  async fetch(address, method, content) {
    if (/^(workshop\/|backup\/restore)/.test(address)) this.#decksChange = true;
    if (!(address.startsWith("hello") && this.site.parts.workshop)) {
      return (await this.#built(address, method)) ?? this.#request(address, method, content);
    }
    const decks = stored(DECKS) ?? [];
    const isAsked = this.#decksChange || (this.ready && decks.length > 0);
    const built = isAsked ? null : await this.#built(address, method);
    if (built) return Response.json({ ...(await built.json()), decks });
    const answer = await this.#request(address, method);
    if (answer.ok) store(DECKS, (await answer.clone().json()).decks);
    return answer;
  }

  /** Loads the Workshop, and has a worker wait for its first job. Says whether that worked. */
  async prepareWorkshop() {
    this.#decksChange = true;
    return (await this.#ask({ type: "workshop" })).type === "reply";
  }

  /** @param {object} message @returns {Promise<Record<string, any>>} */
  #ask(message) {
    return new Promise((resolve) => this.post({ ...message, id: this.listen(resolve) }));
  }

  /** What the site's build has answered already. @param {string} address @param {string} method */
  async #built(address, method) {
    const { answers } = this.site;
    const built = method === "GET" && (answers[address] ?? answers[address.split("?")[0]]);
    if (built) {
      // Gone, if the site was rebuilt under a page that has no copy of it.
      const file = await builtAnswer(built, "default")
        .catch(() => builtAnswer(built, "reload"))
        .catch(() => null);
      if (file) return file;
      if (!this.ready) throw new Error(`${built.url} did not load`);
    }
    return null;
  }

  /** @param {string} address @param {string} method @param {BodyInit} [content] */
  async #request(address, method, content) {
    // Asks the browser never to evict the games, once there is one.
    if (method === "POST") navigator.storage?.persist?.().catch(() => {});
    // A file goes unread, so that only the worker that needs it holds a piece at a time.
    const files =
      content instanceof FormData
        ? [...content]
        : content instanceof Blob
          ? [["", content]]
          : undefined;
    const body = await new Response(files ? null : content).arrayBuffer();
    const reply = await this.#ask({ type: "request", method, address, body, files });
    if (reply.type !== "reply") throw new Error("The worker has stopped");
    const { status, fileName, policy, pictures } = reply;
    const headers = new Headers({ "Content-Type": reply.mediaType });
    if (policy) headers.set("Content-Security-Policy", policy);
    if (fileName) {
      const encoded = encodeURIComponent(fileName);
      const names = `filename="${encoded}"; filename*=UTF-8''${encoded}`;
      headers.set("Content-Disposition", `attachment; ${names}`);
    }
    const answer = new Response(status === 204 ? null : reply.body, { status, headers });
    if (!pictures || !this.#pictures.size || status === 204) return answer;
    // No host has a designer's pictures, and none is asked for them.
    const text = (await answer.text()).replace(
      PICTURE,
      (all, name) => this.#pictures.get(name) ?? all,
    );
    return new Response(text, { status, headers });
  }

  /** @param {string} table */
  socket = (table) => new WorkerSocket(this, table);

  /** @param {(news: any) => void} listener @returns {number} the id to post under */
  listen(listener) {
    this.#listeners.set(++this.#lastId, listener);
    return this.#lastId;
  }

  /** @param {object} message */
  post(message) {
    if (this.ready) return this.#worker?.post(message);
    this.#queue.push(message);
    if (!this.started) this.start();
  }

  /** @param {Record<string, any>} news */
  #hear(news) {
    if (news.type === "progress") this.#change({ percent: news.percent });
    else if (news.type === "part")
      this.#change({ parts: { ...this.parts, [news.part]: news.percent } });
    else if (news.type === "downloaded") this.#change({ used: [...this.used, news.part] });
    else if (news.type === "failed") this.#fail(news.why);
    // A script that did not load gives no message.
    else if (news.type === "error") this.#fail(news.message ? "crash" : "download");
    else if (news.type === "storage") {
      if (news.lost !== this.storageLost) this.#change({ storageLost: news.lost });
    } else if (news.type === "ready") {
      const worker = this.#worker;
      for (const message of this.#queue.splice(0)) {
        if (!message.address?.includes("/cards/")) worker?.post(message);
        else setTimeout(() => worker?.post(message), MARKS_LATER);
      }
      this.#change({ ready: true });
    } else {
      for (const { name, small } of news.pictures ?? []) {
        if (!this.#pictures.has(name))
          this.#pictures.set(name, URL.createObjectURL(new Blob([small])));
      }
      const listener = this.#listeners.get(news.id);
      if (news.type !== "message") this.#listeners.delete(news.id);
      listener?.(news);
    }
  }

  /** @param {Failure} failure */
  #fail(failure) {
    this.#worker?.end();
    this.#worker = undefined;
    const cutOff = this.ready ? [...this.#listeners.keys()] : [];
    this.#change({ started: true, ready: false, failure, parts: {} });
    for (const id of cutOff) this.#hear({ type: "closed", id });
  }

  /** @param {Partial<WorkerHost>} changes */
  #change(changes) {
    Object.assign(this, changes);
    this.dispatchEvent(new Event("change"));
  }
}

/** Fails on anything but the whole file, which gzip tells.
 * @param {{url: string, type: string}} answer @param {RequestCache} cache */
async function builtAnswer({ url, type }, cache) {
  const file = await (await fetch(url, { cache })).blob();
  const unpacked = file.stream().pipeThrough(new DecompressionStream("gzip"));
  const plain = await new Response(unpacked).arrayBuffer();
  return new Response(plain, { headers: { "Content-Type": type } });
}

/** As much of a WebSocket as play/connection.js uses. */
class WorkerSocket {
  /** @type {number} */
  readyState = WebSocket.CONNECTING;
  /** @type {(() => void) | null} */
  onopen = null;
  /** @type {((event: {data: string}) => void) | null} */
  onmessage = null;
  /** @type {(() => void) | null} */
  onclose = null;
  #id = 0;

  /** @param {WorkerHost} host @param {string} table */
  constructor(host, table) {
    this.host = host;
    // A hidden tab waits, or its computer would race the one in the tab that is being played.
    const open = () => {
      if (this.readyState !== WebSocket.CONNECTING) return;
      if (document.hidden)
        return document.addEventListener("visibilitychange", open, { once: true });
      this.readyState = WebSocket.OPEN;
      this.#id = host.listen(({ type, text }) => {
        if (type === "message") return this.onmessage?.({ data: text });
        this.readyState = WebSocket.CLOSED;
        this.onclose?.();
      });
      host.post({ type: "open", id: this.#id, table });
      this.onopen?.();
    };
    queueMicrotask(open);
  }

  /** @param {string} text */
  send(text) {
    this.host.post({ type: "send", id: this.#id, text });
  }

  close() {
    if (this.readyState === WebSocket.OPEN) this.host.post({ type: "close", id: this.#id });
    this.readyState = WebSocket.CLOSED;
  }
}

/** A site runs this file ahead of the others, so that Python starts while they load. */
export const workerHost = thisSite && new WorkerHost(thisSite);
