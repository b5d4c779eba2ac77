/** The deck that the Workshop shows, with its unsaved edits. It outlives the screen, as work does. */

import { Art, loadArt } from "../board/art.js";
import { hello as greet, request } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { Editing } from "./draft.js";
import { changed } from "./job.js";

/** @import {Draft, Workshop} from "./workshop.js" */

/** @type {Workshop} */
let workshop;
/** The saved deck's drawings. @type {Art} */
let savedArt;
let latest = 0;
let opening = 0;
/** By the saved deck's key. @type {Map<string, Editing>} */
const editings = new Map();

export const current = () => workshop;

/** @param {Draft} draft */
function withEdits(draft) {
  const { key, details, cards, backs } = draft;
  const { full, compact } = savedArt;
  const art = new Art(
    key,
    { ...draft, rows: /** @type {DeckRow[]} */ (/** @type {unknown} */ (draft.rows)) },
    { ...full, cards: { ...full.cards, ...cards } },
    { ...compact, backs: { ...compact.backs, ...backs } },
    false,
  );
  return { key, details, draft, art };
}

/** @param {string} saved */
function editingOf(saved) {
  /** @param {Draft} draft */
  function show(draft) {
    if (workshop?.saved === saved) workshop = { ...workshop, ...withEdits(draft) };
    changed();
  }
  const editing = editings.get(saved) ?? new Editing(saved, show);
  editings.set(saved, editing);
  return editing;
}

/** Lists the decks again, and shows one. @param {string} wanted a key, or nothing for the newest
 * @param {Hello} [greeting] */
export async function open(wanted, greeting) {
  const turn = ++latest;
  opening++;
  try {
    const hello = greeting ?? (await greet());
    const builtIn = { key: hello.deck, name: t("Built-in deck") };
    const decks = [builtIn, ...hello.decks.filter(({ key }) => key !== hello.deck)];
    const { key: saved, name } = decks.find(({ key }) => key === wanted) ?? decks[1] ?? builtIn;
    const editing = editingOf(saved);
    await editing.inTurn(async () => {
      const [art, draft] = await Promise.all([loadArt(saved), request("GET", editing.path)]);
      if (turn !== latest && workshop) return;
      savedArt = art;
      const foreign = wanted === saved ? "" : wanted;
      const means = { editing, open, current, redraw: changed };
      workshop = { hello, decks, saved, name, foreign, ...means, ...withEdits(draft) };
    });
    changed();
    editing.send();
  } finally {
    opening--;
  }
}

/** Follows another tab. If it fails, the server still refuses whatever would undo that tab's work. */
export async function refresh() {
  if (opening) setTimeout(refresh, 200);
  else await open(workshop.foreign || workshop.saved).catch(() => {});
}
