// The texts that the first page's input has held, for Undo and Redo. They last as long as the tab.

const key = "snakelab board " + new URL(".", location.href).pathname;

/** A browser's storage takes a few million characters. */
const mostStored = 1e6;

export class History {
  /** @type {string[]} */
  #texts = [];
  #at = -1;
  #halfTyped = false;

  constructor() {
    try {
      ({ texts: this.#texts, at: this.#at } = JSON.parse(sessionStorage[key]));
    } catch {
      // Nothing is stored yet, or the browser allows no storage.
    }
  }

  /** @returns {string | undefined} */
  get text() {
    return this.#texts[this.#at];
  }

  /**
   * add makes a text the present one. What was undone is not dropped: it moves behind the text that is left.
   * Only a text that is no game, and lies a keystroke from both its neighbours, is forgotten.
   * @param {string} text
   * @param {boolean} isGame
   */
  add(text, isGame) {
    if (text === this.text) return;
    const [left] = this.#texts.splice(this.#at, 1);
    const keystroke = Math.abs(text.length - (left?.length ?? 0)) === 1;
    if (left !== undefined && !(this.#halfTyped && keystroke)) this.#texts.push(left);
    this.#at = this.#texts.push(text) - 1;
    this.#halfTyped = keystroke && !isGame;
    this.#store();
  }

  /** @param {-1 | 1} step */
  canGo(step) {
    return this.#texts[this.#at + step] !== undefined;
  }

  /** @param {-1 | 1} step */
  go(step) {
    this.#at += step;
    this.#halfTyped = false;
    this.#store();
    return this.#texts[this.#at];
  }

  #store() {
    let from = this.#texts.length, size = 0;
    while (from > 0 && (from > this.#at || size + this.#texts[from - 1].length < mostStored)) size += this.#texts[--from].length;
    try {
      sessionStorage[key] = JSON.stringify({ texts: this.#texts.slice(from), at: this.#at - from });
    } catch {
      // The address still holds the game.
    }
  }
}
