/** The page's language, from the catalogue that every interface shares. */

import { prefs, remember } from "./prefs.js";

/** @type {Record<string, string>} */
export const LANGUAGES = { en: "English", hu: "Magyar" };

/** @type {Record<string, string[]>} */
let messages = {};
export let language = "en";

function preferred() {
  const wishes = [prefs.language, ...navigator.languages].map((tag) => tag.split("-")[0]);
  return wishes.find((tag) => Object.hasOwn(LANGUAGES, tag)) ?? "en";
}

export async function loadLanguage(wanted = preferred()) {
  const response = wanted === "en" ? null : await fetch(`api/messages/${wanted}`);
  if (response?.ok === false) throw new Error(t("The server does not answer."));
  messages = (await response?.json()) ?? {};
  language = wanted;
  document.documentElement.lang = wanted;
}

/** @param {string} wanted */
export async function switchLanguage(wanted) {
  await loadLanguage(wanted);
  remember({ language: wanted });
  document.dispatchEvent(new Event("language"));
}

/** @param {() => void} listener @param {AbortSignal} [signal] */
export const onLanguage = (listener, signal) =>
  document.addEventListener("language", listener, { signal });

/** @typedef {Record<string, string | number>} Values */

/** @param {string} template @param {Values} values */
const fill = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);

/** @param {string} message @param {Values} values */
export const t = (message, values = {}) => fill(messages[message]?.[0] ?? message, values);

/** @param {string} one @param {string} many @param {number} n @param {Values} values */
export const tn = (one, many, n, values = {}) =>
  fill((messages[one] ?? [one, many]).at(n === 1 ? 0 : -1) ?? one, { n, ...values });

/** @param {number} chance */
export function percent(chance) {
  // Rounding must not promise what is only likely.
  const certain = chance === 0 || chance === 1;
  return `${certain ? chance * 100 : Math.min(99, Math.max(1, Math.round(chance * 100)))}%`;
}
