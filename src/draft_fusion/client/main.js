/** Starts the client and lists its screens. */

import { loadLanguage } from "./lib/language.js";
import { startRouter } from "./lib/router.js";
import { joinScreen } from "./screens/join.js";
import { replayScreen } from "./screens/replay.js";
import { startScreen } from "./screens/start.js";
import { tableScreen } from "./screens/table.js";

// Without its catalogue the page speaks English, and the first screen reports the connection.
await loadLanguage().catch(() => {});

startRouter({
  "": startScreen,
  table: tableScreen,
  watch: tableScreen,
  join: joinScreen,
  replay: replayScreen,
  review: async (visit) => (await import("./review/screen.js")).reviewScreen(visit),
  workshop: async (visit) => (await import("./workshop/screen.js")).workshopScreen(visit),
});
