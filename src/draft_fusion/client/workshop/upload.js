/** Uploading a deck's file: where to drop it, and what is wrong with it. */

import { request } from "../lib/api.js";
import { button, inputOf } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { glyph } from "../lib/glyphs.js";
import { language, t, tn } from "../lib/i18n.js";
import { announce, toast } from "../lib/notices.js";
import { messageOf } from "./job.js";
import { exportPath, fileLink } from "./links.js";

/** @import {Workshop, Problem} from "./workshop.js" */

const MEGABYTES = 5;
const ENDINGS = ".xlsx,.xls,.ods,.csv,.tsv,.txt,.json";

export const upload = {
  /** The name of the file that is being checked. */
  checking: "",
  hovering: false,
  /** True from an answer until the page has moved the focus to it. */
  answered: false,
  /** @type {{file: File, problems: Problem[], language: string} | null} */
  refused: null,
  /** @type {{key: string, new: boolean} | null} */
  accepted: null,
};

export const forgetLastFile = () => Object.assign(upload, { refused: null, accepted: null });

/** Returns the deck's key, if the file holds a deck. @param {File} file */
async function check(file) {
  /** @type {(problems: Problem[]) => undefined} */
  const refuse = (problems) => {
    upload.refused = { file, problems, language };
  };
  const whole = (/** @type {string} */ cause) => refuse([{ place: "", cause }]);
  if (file.size > MEGABYTES * 2 ** 20)
    return whole(t("it is larger than {n} MB", { n: MEGABYTES }));
  // A copy, since a browser will not read a file again once it has changed on disk.
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return whole(t("The browser could not read it. Choose one saved file."));
  file = new File([bytes], file.name);
  try {
    const path = `workshop/decks?name=${encodeURIComponent(file.name)}`;
    const answer = await request("POST", path, file);
    if (!answer.key) return refuse(answer.problems);
    Object.assign(upload, { refused: null, accepted: answer });
    return /** @type {string} */ (answer.key);
  } catch (error) {
    return whole(messageOf(error));
  }
}

/** @param {Workshop} workshop @param {File | undefined} file */
async function take(workshop, file) {
  if (!file || upload.checking) return;
  upload.checking = file.name;
  announce(t("Checking {file}…", { file: file.name }));
  workshop.redraw();
  const key = await check(file);
  if (key) await workshop.open(key).catch(toast);
  Object.assign(upload, { checking: "", answered: true });
  workshop.redraw();
}

/** The server words the problems, so another language needs another check. */
export async function relabelProblems() {
  if (upload.refused && upload.refused.language !== language) await check(upload.refused.file);
}

/** The whole page takes a drop: a near miss would make the browser open the file instead.
 * @param {() => Workshop} current @param {AbortSignal} signal */
export function acceptDrops(current, signal) {
  /** @param {DragEvent} event */
  function follow(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const gone = event.type === "drop" || (event.type === "dragleave" && !event.relatedTarget);
    if (upload.hovering === gone) {
      upload.hovering = !gone;
      current().redraw();
    }
    if (event.type === "drop") take(current(), event.dataTransfer.files[0]);
  }
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, follow, { signal });
  }
}

/** @param {Workshop} workshop */
function fileInput(workshop) {
  /** @param {Event} event */
  async function onchange(event) {
    const input = inputOf(event);
    await take(workshop, input.files?.[0]);
    // Otherwise the same file, mended, would not count as a change.
    input.value = "";
  }
  return h("input", { type: "file", accept: ENDINGS, onchange });
}

/** @param {Workshop} workshop */
export function uploadPanel(workshop) {
  const { checking, hovering } = upload;
  const words = checking
    ? [h("img", { src: "static/ball.svg", alt: "" }), t("Checking {file}…", { file: checking })]
    : [glyph("upload"), t("Drop a deck here, or choose a file")];
  return h(
    "section.panel.upload",
    { "aria-label": t("Add a deck") },
    h(
      "label.drop.file",
      { class: { hovering } },
      h("b", null, words),
      h("small", null, t("Excel, ODS, CSV or JSON, up to {n} MB", { n: MEGABYTES })),
      fileInput(workshop),
    ),
    h("p.muted", null, t("No file yet? Type your cards over ours.")),
    fileLink(t("Download the template"), exportPath(workshop.hello.deck, "xlsx")),
  );
}

/** @param {Workshop} workshop */
export function problemsPanel(workshop) {
  if (!upload.refused) return null;
  const { file, problems } = upload.refused;
  const line = (/** @type {Problem} */ { place, cause }) =>
    h("li", null, place && h("b", null, place), h("span", null, cause));
  const dismiss = () => {
    forgetLastFile();
    upload.answered = true;
    workshop.redraw();
  };
  const title = tn("{file} has {n} problem", "{file} has {n} problems", problems.length, {
    file: file.name,
  });
  return h(
    "section.panel.problems",
    { key: "problems", "aria-labelledby": "deck-title" },
    h("h2", { id: "deck-title", tabindex: -1 }, title),
    h("p.muted", null, t("Nothing was kept. Mend the file, save it, and bring it here again.")),
    h("ol", null, problems.map(line)),
    h(
      ".buttons",
      null,
      h(
        "label.button.primary.file",
        null,
        glyph("upload"),
        t("Choose it again"),
        fileInput(workshop),
      ),
      button(null, t("Close"), dismiss),
    ),
  );
}
