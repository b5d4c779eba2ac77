/** The Workshop: a designer's decks, and what can be done with the open one. */

import { loadArt } from "../board/art.js";
import { hello as greet, request } from "../lib/api.js";
import { all, draw, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { page } from "../lib/page.js";
import { prefs, remember } from "../lib/prefs.js";
import { useStyles } from "../lib/styles.js";
import { balancePanel } from "./balance.js";
import { deckHeading, deckList, deckNotices } from "./decks.js";
import { exportsPanel } from "./exports.js";
import { gallery } from "./gallery.js";
import { onProgress } from "./job.js";
import { printPanel } from "./printing.js";
import { tabs } from "./tabs.js";
import {
  acceptDrops,
  filePanel,
  forgetLastFile,
  relabelProblems,
  upload,
  uploadPanel,
} from "./upload.js";

/** @import {Workshop} from "./workshop.js" */

const PANELS = { cards: gallery, balance: balancePanel, print: printPanel, files: exportsPanel };

/** `#/workshop/KEY/TAB`; both parts may be left out. @type {import("../lib/router.js").Screen} */
export async function workshopScreen({ root, args, hello, signal }) {
  let tab = /** @type {keyof typeof PANELS} */ (Object.hasOwn(PANELS, args[1]) ? args[1] : "cards");
  let latest = 0;
  await useStyles(import.meta.url, "workshop.css", "options.css");
  let workshop = await load(hello, args[0]);

  /** @param {Hello} hello @param {string} wanted @returns {Promise<Workshop>} */
  async function load(hello, wanted) {
    const builtIn = { key: hello.deck, name: t("Built-in deck") };
    const decks = [builtIn, ...hello.decks.filter(({ key }) => key !== hello.deck)];
    const { key, name } = decks.find(({ key }) => key === wanted) ?? decks[1] ?? builtIn;
    const [art, details] = await Promise.all([
      loadArt(key),
      request("GET", `workshop/decks/${key}`),
    ]);
    return {
      hello,
      key,
      name,
      art,
      details,
      decks,
      redraw,
      open,
      replace,
      current: () => workshop,
    };
  }

  /** @param {string} old @param {string} key */
  async function replace(old, key) {
    if (prefs.deck === old) remember({ deck: key });
    if (upload.last?.answer.key !== key) forgetLastFile();
    if (workshop.key === old) await open(key);
  }

  /** @param {string} key */
  async function open(key) {
    const turn = ++latest;
    const loaded = await load(await greet(), key);
    if (turn !== latest) return;
    workshop = loaded;
    redraw();
  }

  /** @param {keyof typeof PANELS} chosen */
  function showTab(chosen) {
    tab = chosen;
    forgetLastFile();
    redraw();
  }

  function deckPanel() {
    const names = {
      cards: t("Cards"),
      balance: t("Balance"),
      print: t("Print"),
      files: t("Export"),
    };
    const content = [
      (tab === "cards" || upload.last) && deckNotices(workshop),
      PANELS[tab](workshop),
    ];
    return h(
      "section.panel.deck-panel",
      { key: "deck", "aria-labelledby": "deck-title" },
      deckHeading(workshop),
      tabs(t("What to do with the deck"), names, tab, showTab, content),
    );
  }

  function redraw() {
    if (signal.aborted) return;
    // No new entry and no hashchange: a reload comes back here, and Back leaves the Workshop.
    history.replaceState(null, "", `#/workshop/${workshop.key}/${tab}`);
    const header = h(
      "header",
      null,
      h("h1", null, t("Workshop")),
      h("p", null, t("Your own cards: play them, test them, print them.")),
    );
    const side = h(".side", null, uploadPanel(workshop), deckList(workshop));
    draw(root, page("workshop", header, side, filePanel(workshop) ?? deckPanel()));
    if (upload.answered) {
      upload.answered = false;
      const [title] = all(root, "#deck-title");
      title.focus({ preventScroll: true });
      // A file can be dropped far down the page, with the answer then above the screen.
      const { top } = title.getBoundingClientRect();
      if (top < 0 || top > innerHeight / 2) title.scrollIntoView();
    }
  }

  document.title = `${t("Workshop")} · Draft Fusion`;
  acceptDrops(() => workshop, signal);
  onProgress(redraw, signal);
  await relabelProblems();
  redraw();
  return undefined;
}
