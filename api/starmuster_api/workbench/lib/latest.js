import { Problem } from "./api.js";
import { redraw } from "./dom.js";

/** A line of work in which only the newest request counts, in whatever order answers come. */
export class Latest {
  busy = false;
  problem = null;
  #turn = 0;

  async run(work, accept) {
    const turn = ++this.#turn;
    this.busy = true;
    try {
      const answer = await work();
      if (turn !== this.#turn) return;
      this.problem = null;
      accept(answer);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (turn === this.#turn) this.problem = error;
    } finally {
      if (turn === this.#turn) this.busy = false;
      redraw();
    }
  }

  /** Drops any answer still on its way. */
  cancel(problem = null) {
    this.#turn++;
    this.busy = false;
    this.problem = problem;
  }
}
