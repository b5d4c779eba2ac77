/** The replay of a finished game (`#/replay/ID`, or `#/replay/ID/MOVE`). */

import { stepThrough } from "../review/replay.js";

/** @type {import("../lib/router.js").Screen} */
export const replayScreen = (visit) => stepThrough(visit);
