/** A request whose packets are dropped takes minutes to fail, so a person is told sooner. */

import { workerHost } from "./api.js";
import { t } from "./i18n.js";

/** Long enough for a busy server. In milliseconds. */
const LIMIT = 15_000;

/** @template T @param {Promise<T>} answer @returns {Promise<T>} */
export const inTime = (answer) =>
  new Promise((resolve, reject) => {
    // A site's worker may still be loading, and it drops nothing.
    if (workerHost) return resolve(answer);
    const timer = setTimeout(() => reject(new Error(t("No answer came. Try again."))), LIMIT);
    answer.then(resolve, reject).finally(() => clearTimeout(timer));
  });
