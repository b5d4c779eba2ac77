/** A live table, for a player (`#/table/ID`) or a spectator (`#/watch/ID/KEY`). */

import { say } from "../children/voice.js";
import { button } from "../lib/controls.js";
import { deckLine } from "../lib/deck-name.js";
import { closeDialogs } from "../lib/dialog.js";
import { draw, h } from "../lib/dom.js";
import { gameTitle } from "../lib/edition.js";
import { rulesInBrief } from "../lib/house-rules.js";
import { language, t } from "../lib/i18n.js";
import { toast } from "../lib/notices.js";
import { page, problemPage } from "../lib/page.js";
import { prefs, remember } from "../lib/prefs.js";
import { clearNotification, PushSwitch } from "../lib/push.js";
import { site } from "../lib/site.js";
import { Connection } from "../play/connection.js";
import { backToGroup } from "../play/group.js";
import { fetchLink, linkCard } from "../play/invite.js";
import { artFor } from "../play/saved-board.js";
import { Session } from "../play/session.js";
import { connectionNotice } from "../play/status.js";
import { CodeForm } from "./code-form.js";

/** After these, loading the page again cannot help. */
const FINAL = ["moved", "deleted", "not_found", "damaged"];

/** @type {import("../lib/router.js").Screen} */
export async function tableScreen(visit) {
  const { root, hello } = visit;
  const [id, watch = null] = visit.args;
  const ended = new AbortController();
  const { signal } = ended;
  visit.signal.addEventListener("abort", () => ended.abort());
  /** @type {Session | undefined} */
  let session;
  /** @type {Table | undefined} */
  let waiting;
  /** @type {import("../play/invite.js").Link | undefined} */
  let invitation;
  /** The link names the language of its preview. */
  let invitedIn = "";
  /** @type {{message: string, final: boolean} | undefined} */
  let closedBecause;
  /** For a spectator's link that leads to no game. @type {CodeForm | undefined} */
  let retry;
  // States wait their turn while the cards or the invitation load.
  let arrivals = Promise.resolve();
  const notifications = new PushSwitch(redraw, signal);
  const seen = () => document.hidden || clearNotification(id);
  document.addEventListener("visibilitychange", seen, { signal });
  seen();

  function redraw() {
    if (retry) return draw(root, page("narrow", retry.panel()));
    if (closedBecause) {
      const { message, final } = closedBecause;
      const back = session && backToGroup(session.playback.latest.table);
      return draw(root, problemPage(message, final ? undefined : () => location.reload(), back));
    }
    if (session) return session.connectionChanged();
    const content = waiting
      ? lobby(waiting, invitation, hello, notifications)
      : root.firstElementChild?.cloneNode(true);
    draw(root, content, connectionNotice(connection));
  }

  /** @param {string} message @param {string} [code] */
  function close(message, code = "") {
    closedBecause = { message, final: FINAL.includes(code) };
    if (code === "not_found" && location.hash.startsWith("#/watch/")) {
      retry = new CodeForm(visit.signal, redraw);
      Object.assign(retry, { typed: location.href, problem: message });
    }
    ended.abort();
    closeDialogs();
    const forChild = session?.art.simple && session.playback.latest.table.group?.voice;
    if (code === "moved" && forChild) say(message);
    redraw();
  }

  /** @param {State} state */
  async function arrive(state) {
    const { table } = state;
    const continuing = table.status !== "over";
    if (site && continuing !== prefs.continuing) remember({ continuing });
    if (session) return session.receive(state);
    earlier = state.reset ? state.events : [...earlier, ...state.events];
    if (table.status === "waiting") {
      waiting = table;
      if (table.yours.length && invitedIn !== language) {
        invitedIn = language;
        invitation = await fetchLink({ table_id: id, purpose: "invite" }, hello);
      }
      return redraw();
    }
    const art = await artFor(table);
    session = new Session({ ...visit, signal }, connection, art, { ...state, events: earlier });
    session.playback.run();
  }

  /** @type {GameEvent[]} */
  let earlier = [];
  const connection = new Connection(
    id,
    watch,
    {
      state: (state) => {
        arrivals = arrivals.then(() => arrive(state)).catch((error) => close(error.message));
      },
      refused: (message) => (session ? session.refused(message) : toast(message)),
      closed: close,
      changed: redraw,
    },
    signal,
  );

  return {
    relabel() {
      if (session && !closedBecause) session.relabel();
      else connection.sendSettings();
      redraw();
    },
  };
}

/** @param {Table} table @param {import("../play/invite.js").Link | undefined} invitation
 * @param {Hello} hello @param {PushSwitch} notifications */
function lobby(table, invitation, hello, notifications) {
  document.title = `${t("Waiting for the other player")} · ${gameTitle}`;
  return page(
    "narrow",
    h(
      "section.panel.lobby",
      null,
      h("h1", null, invitation ? t("Invite the other player") : t("The game has not begun yet")),
      h("p.muted", null, rulesInBrief(table, hello), deckLine(table, hello)),
      invitation && linkCard(invitation, hello),
      h(
        "p.waiting",
        null,
        h("img", { src: "static/ball.svg", alt: "" }),
        t("The game starts as soon as they accept."),
      ),
      invitation && notifications.view(),
      h(".buttons", null, button("home", t("Start page"), "#/")),
    ),
  );
}
