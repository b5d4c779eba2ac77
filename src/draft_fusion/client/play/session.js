/** One person's sitting at a live table: joins the connection, the story and the board. */

import { loadArt } from "../board/art.js";
import { drawBoard } from "../board/board.js";
import { playEffect } from "../board/effects.js";
import { handOver } from "../board/stage.js";
import { iconButton } from "../lib/controls.js";
import { draw, h } from "../lib/dom.js";
import { glyph } from "../lib/glyphs.js";
import { t } from "../lib/i18n.js";
import { announce, toast } from "../lib/notices.js";
import { prefs, remember } from "../lib/prefs.js";
import { go } from "../lib/router.js";
import { hintButton } from "../review/hints.js";
import { choiceControls, choiceOf, NOTHING } from "./choices.js";
import { lineupControls } from "./lineup.js";
import { openMenu } from "./menu.js";
import { ask, questionFor } from "./quiz.js";
import { headline, resultPage } from "./result.js";
import { Story } from "./story.js";
import { Tips } from "./tips.js";
import { waitingLine } from "./wording.js";

/** Two possessions of the simple game: as far as the computer can run ahead of a child. */
const RECENT_MOVES = 6;

export class Session {
  choice = NOTHING;
  /** The line-up being arranged. @type {string[] | null} */
  #order = null;
  /** What `choice` and `#order` belong to. */
  #step = "";
  #tips = new Tips();
  /** @type {import("../lib/dialog.js").Dialog | undefined} */
  #menu;
  #wantsRematch = false;
  /** A refused forced move is left to the person, or it would be sent for ever. */
  #refusedAt = -1;
  /** The hand-over whose cards are on their way. @type {State | null} */
  #lookedAt = null;

  /** @param {import("../lib/router.js").Visit} visit
   * @param {import("./connection.js").Connection} connection
   * @param {import("../board/art.js").Art} art @param {State} first */
  constructor({ root, hello, signal }, connection, art, first) {
    this.root = root;
    this.hello = hello;
    this.signal = signal;
    this.connection = connection;
    this.art = art;
    this.near = first.table.yours[0] ?? "home";
    this.story = new Story(first, {
      changed: () => this.draw(),
      before: (index) => this.#quiz(index),
      told: (event, live) => {
        if (signal.aborted || !live) return;
        announce(event.text);
        playEffect(root, event, this.art);
      },
    });
    this.#resume(first);
    addEventListener("keydown", ({ key }) => key === "Escape" && this.choose(NOTHING), { signal });
  }

  /** Starts at the dice if they are new to this person, or at a sum left unanswered.
   * @param {State} first */
  #resume(first) {
    const { table, events, n } = first;
    if (table.status !== "playing") return;
    const begun = events.some(
      ({ kind, side }) => ["picked", "lineup_placed"].includes(kind) && table.yours.includes(side),
    );
    const unsolved = events.findIndex((e) => e.n > n - RECENT_MOVES && questionFor(first, e));
    if (table.yours.length && !begun && !prefs.rolled.includes(table.id)) this.story.retell(0);
    else if (unsolved > 0) this.story.retell(unsolved);
  }

  /** @param {State} state */
  receive(state) {
    this.story.receive(state);
    this.#menu?.redraw();
    const { id, offered } = state.table.rematch;
    this.#wantsRematch ||= offered.some((side) => state.table.yours.includes(side));
    if (id && this.#wantsRematch) go(`table/${id}`);
  }

  /** @param {string} message */
  refused(message) {
    this.#refusedAt = this.story.shown.n;
    this.#lookedAt = null;
    toast(message);
    this.draw();
  }

  async relabel() {
    this.connection.sendSettings();
    const { deck } = this.story.latest.table;
    this.art = await loadArt(deck, this.art.simple).catch(() => this.art);
    this.draw();
  }

  /** @param {import("./choices.js").Choice} choice */
  choose(choice) {
    this.choice = choice;
    this.draw();
  }

  /** Whether the shown state's moves are the person's to choose now. */
  get deciding() {
    const { story, connection } = this;
    return story.caughtUp && !story.gated && !connection.pending && story.shown.moves.length > 0;
  }

  /** Sets a legal move up on the board, for the person to confirm. @param {string} move */
  suggest(move) {
    const { shown } = this.story;
    if (shown.view.phase !== "lineup") return this.choose(choiceOf(shown, move));
    this.#order = move.split(" ").slice(2);
    this.choose(NOTHING);
  }

  /** @param {string} move */
  play(move) {
    this.connection.play(this.story.shown.n, move);
    this.story.moveOn();
  }

  /** @param {number} index */
  async #quiz(index) {
    const { latest, log } = this.story;
    const question = questionFor(latest, log[index]);
    if (!question || this.signal.aborted) return;
    this.draw();
    const tries = await ask(question, latest, log.slice(0, index), this.art);
    if (tries)
      this.connection.send({ type: "solved", side: question.side, key: question.key, tries });
  }

  /** A move with no alternative is played for the person. A shot stays theirs when it is the
   * one tap that moves the game on. */
  #playForced() {
    const { shown, caughtUp, resting } = this.story;
    const [move, alternative] = shown.moves;
    if (!caughtUp || !move || alternative || shown.n === this.#refusedAt) return;
    if (move.verb === "shoot" && (resting || this.art.simple)) return;
    this.connection.play(shown.n, move.move);
  }

  /** @returns {Controls} */
  #controls() {
    const { story, connection } = this;
    const { shown, latest, current } = story;
    /** @type {(prompt: string, key: string, label: string, press: () => void) => Controls} */
    const single = (prompt, key, label, press) => ({
      prompt,
      actions: [{ key, label, press, primary: true }],
    });
    if (story.gated) {
      return single(t("Roll to find your team."), "roll", t("Roll the dice"), () => {
        remember({ rolled: [shown.table.id, ...prefs.rolled].slice(0, 20) });
        story.moveOn();
      });
    }
    if (story.busy) return { prompt: this.art.simple ? "" : (current?.text ?? ""), actions: [] };
    if (connection.pending) return { ...this.#choosing(), prompt: "", actions: [], spots: {} };
    if (story.caughtUp && shown.handover) {
      const side = shown.handover;
      const { name } = shown.table.seats[side];
      const prompt = t("Hand the device to {name}.", { name });
      if (this.#lookedAt === shown) return { prompt, actions: [] };
      return single(prompt, "look", t("Show my cards"), () => {
        this.#lookedAt = shown;
        connection.send({ type: "look", side });
        this.draw();
      });
    }
    const choosing = story.caughtUp && this.#choosing();
    if (choosing) return choosing;
    if (story.resting && (shown.table.yours.length || shown.table.status === "over")) {
      const over = shown.table.status === "over";
      const outcome = story.log.slice(0, story.told).findLast((e) => "attack" in e);
      const prompt = this.art.simple ? "" : (outcome?.text ?? "");
      return single(prompt, "continue", over ? t("Final score") : t("Continue"), () =>
        story.moveOn(),
      );
    }
    return { prompt: connection.delay || waitingLine(latest), actions: [] };
  }

  #choosing() {
    const state = this.story.shown;
    if (!state.moves.length) return null;
    /** @type {import("./choices.js").Turn} */
    const turn = {
      state,
      art: this.art,
      choice: this.choice,
      choose: (choice) => this.choose(choice),
      play: (move) => this.play(move),
    };
    if (state.view.phase !== "lineup") return choiceControls(turn);
    return lineupControls(turn, this.#order, (order) => {
      this.#order = order;
      this.choose(NOTHING);
    });
  }

  /** @returns {Scene} */
  #scene() {
    const { story, art } = this;
    const { shown, latest, view } = story;
    // The other side's line-up changes `n` while this one is still being arranged.
    const step = `${shown.actor} ${view.phase === "lineup" ? `lineup ${view.reshuffles}` : shown.n}`;
    if (step !== this.#step) [this.#step, this.choice, this.#order] = [step, NOTHING, null];
    if (shown.table.kind === "shared") {
      const next = story.caughtUp && !story.sums ? shown.handover : null;
      this.near = view.side ?? next ?? (art.simple ? "home" : this.near);
    }

    const controls = this.#controls();
    /** @type {Scene} */
    const scene = {
      table: { ...latest.table, status: shown.table.status },
      view,
      worth: story.worth,
      art,
      log: story.log.slice(0, story.told),
      near: this.near,
      sums: story.sums,
      controls,
      tools: hintButton(this),
      menu: iconButton("menu", t("Menu"), () => {
        this.#menu = openMenu(this);
      }),
    };
    if (!shown.table.yours.length && !controls.actions.length) {
      scene.bar = h("p.watching", null, glyph("eye"), t("You are watching this game."));
    }
    if (story.caughtUp && !story.gated && shown.handover) {
      // The sums stay in sight while the device changes hands.
      const cover = handOver(scene, shown.handover);
      if (story.sums) scene.dock = cover;
      else scene.stage = h(".stage", { key: "hand-over" }, cover);
    }
    // While the story moves, the last tip keeps its room, so that the court does not jump.
    if (shown.table.yours.length && !story.busy && !this.connection.pending) {
      const moment = `${step} ${story.gated} ${story.passed}`;
      this.#tips.advance(scene, story.resting, moment);
    }
    return { ...scene, note: this.#tips.note(() => this.draw()) };
  }

  draw() {
    if (this.signal.aborted) return;
    const { story, connection, root } = this;
    const { table } = story.latest;
    const notice =
      !connection.online && h("p.offline", { role: "alert" }, t("Connection lost. Reconnecting…"));
    if (story.caughtUp && table.status === "over" && (!story.resting || table.resigned)) {
      const rematch = (/** @type {boolean} */ want) => {
        this.#wantsRematch = want;
        connection.send({ type: "rematch", want });
      };
      document.title = `${headline(table)} · Draft Fusion`;
      return draw(root, resultPage(story.latest, story.log, this.art, rematch), notice);
    }
    this.#playForced();
    const scene = this.#scene();
    document.title = `${turnTitle(table)} · Draft Fusion`;
    drawBoard(root, scene, notice);
    root.firstElementChild?.setAttribute("data-n", String(story.shown.n));
    if (!story.busy) announce(scene.controls.prompt);
  }
}

/** @param {Table} table */
export function turnTitle({ to_move, yours, seats, kind }) {
  if (!to_move.length) return t("Final score");
  if (kind !== "shared" && to_move.some((side) => yours.includes(side)))
    return `● ${t("Your turn")}`;
  return t("{name} to play", { name: seats[to_move[0]].name });
}
