/**
 * Reads the children's game aloud, with a voice that is on the device: nothing goes to a service.
 *
 * A page cannot ask whether a screen reader runs. Its clicks, like the keyboard's, come without a
 * finger or a mouse, so the voice speaks unasked only while the last click came with one.
 */

import { iconButton } from "../lib/controls.js";
import { language, t } from "../lib/i18n.js";
import { toast } from "../lib/notices.js";
import { prefs, remember } from "../lib/prefs.js";

/** Some browsers never report the end of a line. These allow for a slow voice, in milliseconds. */
const [LINE_TIME, LETTER_TIME] = [1500, 120];
/** Browsers list their voices a while after the page loads. */
const VOICES_TIME = 2500;

const synthesis = /** @type {SpeechSynthesis | undefined} */ (window.speechSynthesis);
let pointing = false;
let byHand = false;
let unlocked = false;
/** The lines not yet finished, each with what ends it. @type {Map<SpeechSynthesisUtterance, () => void>} */
const speaking = new Map();
let finished = Promise.resolve();

const capture = { capture: true };
addEventListener("pointerdown", ({ width }) => (pointing = width > 0), capture);
addEventListener("keydown", () => (pointing = false), capture);
addEventListener(
  "click",
  ({ isTrusted, detail, target }) => {
    if (!isTrusted) return;
    // A label passes its click on to its input, in some browsers without the count.
    byHand = pointing && (detail > 0 || target instanceof HTMLInputElement);
    if (!byHand) hush();
    else if (!unlocked && prefs.simple && voiceLeads()) {
      // iOS lets a page speak only after it has once done so during a tap.
      unlocked = true;
      synthesis?.speak(new SpeechSynthesisUtterance(""));
    }
  },
  capture,
);
addEventListener("pagehide", hush);

function localVoice() {
  const voices = (synthesis?.getVoices() ?? []).filter(
    ({ lang, localService }) => localService && lang.toLowerCase().split(/[-_]/)[0] === language,
  );
  const regional = voices.find(({ lang }) => navigator.languages.includes(lang));
  return voices.find((voice) => voice.default) ?? regional ?? voices[0];
}

const wanted = () => prefs.sound && prefs.voice;
const available = () => wanted() && Boolean(localVoice());

/** Whether the voice speaks unasked. Live regions then keep quiet, so that only one of them talks. */
export const voiceLeads = () => byHand && available();

/** Speaks after the lines before it. @param {string} text */
export function say(text) {
  if (voiceLeads() && !document.hidden) speak(text);
}

/** Answers a tap: whatever was being said no longer matters. @param {string} text */
export function sayNow(text) {
  hush();
  say(text);
}

/** @param {string} text */
function speak(text) {
  const voice = localVoice();
  if (!voice || !text) return;
  const line = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang });
  line.rate = 0.9;
  const before = finished;
  finished = new Promise((resolve) => {
    const end = () => {
      speaking.delete(line);
      resolve();
    };
    speaking.set(line, end);
    line.onend = end;
    line.onerror = end;
    before.then(() => setTimeout(end, LINE_TIME + LETTER_TIME * text.length));
  });
  synthesis?.speak(line);
}

export function hush() {
  if (speaking.size) synthesis?.cancel();
  for (const end of speaking.values()) end();
}

/** Resolves when all that has been said so far is over. */
export const quiet = () => finished;

/** @param {() => string} text */
export const hearAgainButton = (text) =>
  available() &&
  iconButton("speaker", t("Hear it again"), () => {
    hush();
    speak(text());
  });

/** Redraws when voices arrive, and says once for each language that there is none.
 * @param {() => void} redraw @param {AbortSignal} signal */
export function watchVoices(redraw, signal) {
  synthesis?.getVoices(); // This starts the loading.
  synthesis?.addEventListener?.("voiceschanged", redraw, { signal });
  signal.addEventListener("abort", hush);
  setTimeout(() => {
    if (signal.aborted || !wanted() || localVoice() || prefs.voiceless.includes(language)) return;
    remember({ voiceless: [...prefs.voiceless, language] });
    toast(
      t("This device has no English voice, so nothing is read aloud. The pictures lead the way."),
    );
  }, VOICES_TIME);
}
