/** Chooses the page's language and loads its catalogue. */

import { request } from "./api.js";
import { useCatalogue } from "./i18n.js";
import { prefs, remember } from "./prefs.js";

/** @type {Record<string, string>} */
export const LANGUAGES = { en: "English", hu: "Magyar" };

function preferred() {
  const tags = [prefs.language, ...navigator.languages].map((tag) => tag.split("-")[0]);
  return tags.find((tag) => Object.hasOwn(LANGUAGES, tag)) ?? "en";
}

export async function loadLanguage(wanted = preferred()) {
  useCatalogue(wanted, wanted === "en" ? {} : await request("GET", `messages/${wanted}`));
}

/** @param {string} wanted */
export async function switchLanguage(wanted) {
  await loadLanguage(wanted);
  remember({ language: wanted });
  document.dispatchEvent(new Event("language"));
}
