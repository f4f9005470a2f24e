// The page's side of the Web Workers of a check: the judge's, and one for the solution's language.

/**
 * @typedef {import("./check-worker.js").Job} Job
 * @typedef {import("./check-worker.js").Outcome} Outcome
 * @typedef {import("./editor.js").Language} Language
 * @typedef {{Kind: string, Text: string, Number: number, Solution: Job, Solved: Outcome, Report: string}} Message
 */

/** A Thread is a worker that is read a message at a time. */
export class Thread {
  #worker;
  /** @type {Message[]} */
  #unread = [];
  #wake = () => {};

  /** @param {string} script */
  constructor(script) {
    // A worker from a blob inherits the page's security policy, so a solution can reach no other site.
    const address = URL.createObjectURL(new Blob([`import ${JSON.stringify(new URL(script, import.meta.url))}`], { type: "text/javascript" }));
    this.#worker = new Worker(address, { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#worker.onerror = (event) => this.end("dead", event.message ?? script);
  }

  /** @param {Partial<Message>} message */
  #receive(message) {
    this.#unread.push(/** @type {Message} */ (message));
    this.#wake();
  }

  /** @param {object} message */
  send(message) {
    this.#worker.postMessage(JSON.stringify(message));
  }

  async next() {
    while (this.#unread.length === 0) await new Promise((resolve) => (this.#wake = () => resolve(null)));
    return /** @type {Message} */ (this.#unread.shift());
  }

  /**
   * ready waits until the worker has loaded.
   * @param {(bytes: number) => void} loading
   */
  async ready(loading) {
    for (let message; (message = await this.next()).Kind !== "ready"; loading(message.Number)) {
      if (message.Kind !== "loading") throw new Error(message.Text);
    }
  }

  /** end stops the worker, whatever it is doing, and leaves a last message for whoever waits. */
  end(Kind = "stopped", Text = "") {
    this.#worker.terminate();
    this.#unread = [];
    this.#receive({ Kind, Text });
  }
}

/**
 * The allowance multiplies the time limit of a language that is slower here. Python and Go stop
 * themselves at the limit. The worker is ended if they have not within the grace, in milliseconds.
 */
const languages = {
  python: { allowance: 1.5, grace: 3000 },
  javascript: { allowance: 1, grace: 0 },
  go: { allowance: 3, grace: 5000 },
};

/** A device is taken to be at most so many times slower. A right solution needs a hundredth of its limit. */
const slowest = 4;

/** slowness times a fixed sum, and returns how many times as long it takes as on an ordinary laptop. */
function slowness() {
  const usual = 25, began = performance.now();
  const counts = new Int32Array(256);
  for (let i = 0, x = 1; i < 1e7; i++) counts[(x = Math.imul(x, 48271) + 1) >>> 24]++;
  return Math.max(1, (performance.now() - began) / usual);
}

/**
 * weigh makes an outcome undecided if a judge might have let the run go on.
 * @param {Outcome} outcome
 * @param {Language} language
 * @returns {Outcome}
 */
function weigh(outcome, language) {
  const { End, Stderr = "" } = outcome;
  if (End === "timed out" && language === "go") return { End: "undecided", Cause: "slow" };
  const overflowed = End !== "finished" && /Maximum call stack|too much recursion|stack overflow/i.test(Stderr);
  return overflowed ? { End: "undecided", Cause: "deep", Stderr } : outcome;
}

/** A Runner runs solutions in one language, and replaces its worker when one of them takes it down. */
export class Runner {
  /** @type {Thread | undefined} */
  #thread;
  #language;
  #loading;
  #slowness = 1;

  /**
   * @param {Language} language
   * @param {(bytes: number) => void} loading
   */
  constructor(language, loading) {
    this.#language = language;
    this.#loading = loading;
  }

  async #load() {
    if (this.#thread) return this.#thread;
    const thread = (this.#thread = new Thread(`check-${this.#language}.js`));
    this.#loading(0);
    await thread.ready(this.#loading);
    return thread;
  }

  /** prepare loads the language, and returns how many times slower than on a judge it is. */
  async prepare() {
    await this.#load();
    this.#slowness = Math.min(slowness(), slowness(), slowest);
    return languages[this.#language].allowance * this.#slowness;
  }

  /**
   * @param {Job} job
   * @returns {Promise<Outcome>}
   */
  async run(job) {
    const thread = await this.#load(), began = performance.now();
    return { ...weigh(await this.#runOn(thread, job), this.#language), CPU: Math.round((performance.now() - began) * 1e6) };
  }

  /**
   * @param {Thread} thread
   * @param {Job} job
   * @returns {Promise<Outcome>}
   */
  async #runOn(thread, job) {
    thread.send({ Kind: "solve", Solution: job });
    const timer = setTimeout(() => thread.end("overdue"), job.Limit / 1e6 + languages[this.#language].grace * this.#slowness);
    const { Kind, Text, Solved } = await thread.next();
    clearTimeout(timer);
    if (Kind === "stopped") throw new Error(Kind);
    if (Kind !== "solved" || Solved.Spent) this.stop();
    if (Kind === "solved") return Solved;
    if (Kind === "overdue") return { End: "timed out" };
    return { End: "undecided", Stderr: Text }; // the worker died, and not the program
  }

  stop() {
    this.#thread?.end();
    this.#thread = undefined;
  }
}
