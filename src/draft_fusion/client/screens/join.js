/** An invitation, or a seat moving here. Nothing is taken until the person says so. */

import { other, SIDES } from "../board/sides.js";
import { ApiError, request } from "../lib/api.js";
import { button, textField, toggle } from "../lib/controls.js";
import { draw, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { page } from "../lib/page.js";
import { prefs, remember } from "../lib/prefs.js";
import { go } from "../lib/router.js";
import { rulesInBrief } from "../play/menu.js";

/** @type {import("../lib/router.js").Screen} */
export async function joinScreen({ root, args: [code], hello, signal }) {
  const answer = { code, name: prefs.name, sums: false, hints: false };
  /** @type {{purpose: string, side: Side, table: Table, yours: boolean} | undefined} */
  let offer;
  /** @type {ApiError | undefined} */
  let problem;

  /** @param {unknown} error */
  function fail(error) {
    if (!(error instanceof ApiError)) throw error;
    problem = error;
    redraw();
  }

  /** @param {Event} [event] */
  async function accept(event) {
    event?.preventDefault();
    const seat = await request("POST", "codes/accept", answer).catch(fail);
    if (!seat || signal.aborted) return;
    remember({ name: answer.name });
    go(`table/${seat.id}`, true);
  }

  /** @param {Partial<typeof answer>} changes */
  const set = (changes) => Object.assign(answer, changes);

  /** @param {NonNullable<typeof offer>} offer */
  function form({ purpose, side, table }) {
    const names = SIDES.map((each) => table.seats[each].name);
    if (purpose === "move") {
      return [
        h("h1", null, t("Continue on this device?")),
        h("p", null, names.join(" – ")),
        h("p.muted", null, t("The other device gives up the seat.")),
      ];
    }
    return [
      h("h1", null, t("{name} invites you to a game", { name: table.seats[other(side)].name })),
      h("p.muted", null, rulesInBrief(table)),
      textField(t("Your name"), answer.name, (name) => set({ name }), {
        maxlength: hello.limits.name,
      }),
      table.rules.mode === "simple" &&
        toggle(t("I'll do the sums"), answer.sums, (sums) => set({ sums })),
      table.seats[other(side)].hints &&
        toggle(t("Allow hints for both players"), answer.hints, (hints) => set({ hints })),
    ];
  }

  function redraw() {
    const watch = problem?.watch;
    const open = offer && !watch;
    const panel = h(
      "form.panel",
      { onsubmit: accept },
      offer && open ? form(offer) : h("h1", null, watch ? t("This seat is taken") : t("Time-out!")),
      problem && h("p.warning", { role: "alert" }, problem.message),
      h(
        ".buttons",
        null,
        open && h("button.button.primary", { type: "submit" }, t("Take the seat")),
        watch && button("eye", t("Watch the game"), `#/watch/${watch.id}/${watch.key}`, true),
        button("home", t("Start page"), "#/"),
      ),
    );
    draw(root, page("narrow", panel));
  }

  offer = await request("POST", "codes/peek", { code }).catch(fail);
  if (offer?.yours && !signal.aborted) go(`table/${offer.table.id}`, true);
  else redraw();
  return undefined;
}
