/** A form's request: one at a time however often it is tapped, with what went wrong. */

import { h } from "../lib/dom.js";

export class Attempt {
  problem = "";
  #busy = false;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  /** @param {() => Promise<unknown>} work @param {Event} [event] */
  async run(work, event) {
    event?.preventDefault();
    if (this.#busy) return;
    this.#busy = true;
    this.problem = "";
    try {
      await work();
    } catch (error) {
      this.problem = /** @type {Error} */ (error).message;
    }
    this.#busy = false;
    this.redraw();
  }

  warning() {
    return this.problem && h("p.warning", { role: "alert" }, this.problem);
  }
}
