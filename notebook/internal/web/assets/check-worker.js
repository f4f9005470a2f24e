// What the Web Workers that run a solution have in common. They speak as worker.js does, which runs Go.

/**
 * @typedef {object} Job one run; see solution.Job
 * @property {string} Source
 * @property {boolean} CompileOnly
 * @property {string} Stdin
 * @property {string} File the content of input.txt, which is missing if this is empty
 * @property {number} Limit in nanoseconds
 *
 * @typedef {object} Outcome
 * @property {"finished" | "failed" | "timed out" | "flooded" | "out of memory" | "undecided"} End
 *   The last is for a run that met a limit of the page, and so says nothing of the program.
 * @property {"slow" | "deep"} [Cause] which limit that was, if not that the page lacks something
 * @property {string} [Status]
 * @property {string} [Stdout]
 * @property {string} [Stderr]
 * @property {string} [Written] the content of output.txt
 * @property {number} [CPU] in nanoseconds
 * @property {boolean} [Spent] whether the worker is fit for no further run
 */

/** The bytes that a solution may print: judge.MaxOutput. */
export const mostOutput = 1 << 20;

// A solution may overwrite any global.
const post = postMessage.bind(globalThis), { parse, stringify } = JSON;

/** @param {object} event */
export const tell = (event) => post(stringify(event));

/** @param {(job: Job) => Outcome | Promise<Outcome>} run */
export function serve(run) {
  addEventListener("message", async ({ data }) => {
    try {
      tell({ Kind: "solved", Solved: await run(parse(data).Solution) });
    } catch (error) {
      tell({ Kind: "dead", Text: String(error) });
    }
  });
  tell({ Kind: "ready" });
}
