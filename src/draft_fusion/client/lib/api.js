/** Requests to the server. Paths are relative, so that the page works under any prefix. */

import { language, t } from "./i18n.js";

export class ApiError extends Error {
  /** @param {{code: string, message: string, watch?: {id: string, key: string}}} error */
  constructor({ code, message, watch }) {
    super(message);
    this.code = code;
    this.watch = watch;
  }
}

/** @param {string} method @param {string} path after `api/` @param {object} [body] or a file */
export async function request(method, path, body) {
  const address = `api/${path}${path.includes("?") ? "&" : "?"}lang=${language}`;
  const response = await fetch(address, {
    method,
    headers: body ? { "Content-Type": "application/json" } : {},
    body: body instanceof Blob ? body : JSON.stringify(body),
  }).catch(() => null);
  if (response?.ok) {
    const isJson = response.headers.get("Content-Type")?.includes("json");
    return isJson && response.status !== 204 ? response.json() : response.text();
  }
  const answer = await response?.json().catch(() => null);
  throw new ApiError(
    answer?.error ?? { code: "offline", message: t("The server does not answer.") },
  );
}

/** Makes this browser a visitor, and says what the server offers. @returns {Promise<Hello>} */
export const hello = () => request("GET", "hello");

/** The start page's own address. */
export const baseAddress = () => new URL(".", location.href).href;
