/** A static site's service worker: the offline copy, installing, and new builds. */

import { button } from "./controls.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";
import { toast } from "./notices.js";

/** Fires "change" when `offlinePanel` has something else to show. */
export const offlineNews = new EventTarget();

/** @type {ServiceWorkerRegistration | undefined} */
let registration;
/** Whether the whole site is on this device. Undefined until that is known.
 * @type {boolean | undefined} */
let kept;
/** @type {(Event & {prompt?: () => void}) | undefined} */
let installOffer;

const changed = () => offlineNews.dispatchEvent(new Event("change"));

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  installOffer = event;
  changed();
});

/** @param {ServiceWorker} worker @param {string} wish @returns {Promise<boolean>} */
function ask(worker, wish) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    worker.postMessage(wish, [port2]);
  });
}

async function check() {
  const { active, installing, waiting } = registration ?? {};
  (installing ?? waiting)?.addEventListener("statechange", check, { once: true });
  if (active) kept = await ask(active, "fill");
  else if (!installing && !waiting) kept = false;
  changed();
}

async function register() {
  try {
    registration = await navigator.serviceWorker.register("service-worker.js");
    registration.onupdatefound = check;
  } catch {
    // Storage is blocked or full, or the connection has gone.
  }
  await check();
}

/** Plain HTTP has no service workers. @param {import("./worker-host.js").WorkerHost} host */
export function keepOffline(host) {
  if (!navigator.serviceWorker) return;
  // A first copy waits for the worker's download, and then takes it from the browser's cache.
  const whenLoaded = () => host.ready && !registration && register();
  if (navigator.serviceWorker.controller) register();
  else host.addEventListener("change", whenLoaded);
  // An installed game may stay open for weeks.
  function lookForNews() {
    if (document.hidden) return;
    if (kept === false) register();
    else registration?.update().catch(() => {});
  }
  addEventListener("online", lookForNews);
  document.addEventListener("visibilitychange", lookForNews);
}

async function update() {
  const { waiting } = registration ?? {};
  if (!waiting) return location.reload();
  waiting.onstatechange = () => waiting.state === "activated" && location.reload();
  if (await ask(waiting, "take over")) return;
  waiting.onstatechange = null;
  toast(t("Close the game's other tabs first."));
}

function install() {
  installOffer?.prompt?.();
  installOffer = undefined;
  changed();
}

/** For the start page only, so that a new build never comes in the middle of a game. */
export function offlinePanel() {
  // Only Safari on an iPhone or iPad has this, and it offers no installing of its own accord.
  const inSafari = Reflect.get(navigator, "standalone") === false;
  return h(
    ".offline-copy",
    null,
    registration?.waiting &&
      registration.active &&
      button("again", t("Update to the new version"), update, true),
    installOffer && button("download", t("Install the game"), install),
    kept && h("p.muted.kept", null, t("The game is on this device, and works offline.")),
    kept && inSafari && h("p.muted", null, t("To install it, tap Share, then Add to Home Screen.")),
    kept === false && h("p.muted", null, t("The game could not be kept for playing offline.")),
  );
}
