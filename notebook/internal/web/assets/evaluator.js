// The page's end of the Web Worker in which cells run. cells/page.go is the other end.

/**
 * @typedef {object} Event
 * @property {"loading" | "ready" | "dead" | "stream" | "display" | "progress" | "matches" | "done" | "failed" | "needsCompiler"} Kind
 * @property {string} HTML
 * @property {string} Text
 * @property {string} ID
 * @property {Record<number, number> | null} Lines
 * @property {boolean} Lost
 * @property {string[] | null} Names
 * @property {number} Number
 * @property {{Text: string, Detail: string}[] | null} Matches
 */

// Go has one thread here, so only a cell's own loops hear a request to stop. Compiled code gets this long, in ms.
const grace = 2000;

/** An Evaluator starts loading when it is made, and serves until it tells of an event "dead". */
export class Evaluator {
  ready = false;
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #hear;
  #deadline = 0;
  #asked = 0;
  /** @type {(answer: Event | null) => void} for the latest question */
  #answer = () => {};
  /** @type {() => void} asks that question, if it came while the module was loading */
  #ask = () => {};

  /** @param {(event: Event) => void} hear */
  constructor(hear) {
    this.#hear = hear;
    this.#worker.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#worker.onerror = (error) => this.#die(error.message ?? "");
  }

  /**
   * @param {string} code
   * @param {number} number
   * @param {boolean} afresh
   */
  run(code, number, afresh) {
    this.#send({ Kind: "run", Code: code, Number: number, Afresh: afresh });
  }

  stop() {
    this.#send({ Kind: "stop" });
    this.#deadline ||= setTimeout(() => this.#die(""), grace);
  }

  /** @type {import("./editor.js").Completer} */
  async complete(before) {
    this.#answer(null);
    this.#ask = () => this.#send({ Kind: "complete", Code: before, Number: ++this.#asked });
    if (this.ready) this.#ask();
    /** @type {Event | null} */
    const found = await new Promise((resolve) => (this.#answer = resolve));
    if (!found?.Matches) return null;
    return { word: found.Text, matches: found.Matches.map(({ Text, Detail }) => ({ label: Text, detail: Detail })) };
  }

  /** @param {object} request */
  #send(request) {
    this.#worker.postMessage(JSON.stringify(request));
  }

  /** @param {string} reason */
  #die(reason) {
    this.#receive(/** @type {Event} */ ({ Kind: "dead", Text: reason }));
  }

  /** @param {Event} event */
  #receive(event) {
    switch (event.Kind) {
      case "matches":
        if (event.Number === this.#asked) this.#answer(event);
        return;
      case "ready":
        this.ready = true;
        this.#ask();
        break;
      case "dead":
        this.#worker.terminate();
        this.#worker.onmessage = this.#worker.onerror = null;
        this.#answer(null);
      // falls through
      case "done":
      case "failed":
      case "needsCompiler":
        clearTimeout(this.#deadline);
        this.#deadline = 0;
    }
    this.#hear(event);
  }
}
