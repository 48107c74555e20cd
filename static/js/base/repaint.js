/** Painting at the next animation frame, once however often it is asked for. */

export class Repaint {
  isDue = false;
  #isWatching = false;
  #paint;

  /** @param {() => void} paint */
  constructor(paint) {
    this.#paint = paint;
  }

  ask() {
    this.isDue = true;
    if (!this.#isWatching) this.#watch();
  }

  /**
   * It looks once more after each painting. The player asks from within an animation frame, so a callback
   * that is requested only then would paint every other frame.
   */
  #watch() {
    this.#isWatching = true;
    requestAnimationFrame(() => {
      this.#isWatching = false;
      if (!this.isDue) return;
      this.isDue = false;
      this.#watch();
      this.#paint();
    });
  }
}
