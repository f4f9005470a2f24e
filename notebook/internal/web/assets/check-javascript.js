// The Web Worker that runs a JavaScript solution. Only ending the worker stops an endless loop, and the page does that.
import { Exit, Node } from "./check-node.js";
import { serve } from "./check-worker.js";

const name = "solution.js";

/** An endless loop that fills an array would take the whole tab with it. No judge has the memory for more entries. */
const longestArray = 1e7;

const ownGlobals = Object.getOwnPropertyDescriptors(globalThis);
const { port1, port2 } = new MessageChannel();

/** Lets promises settle. A timer would wait for milliseconds. */
const tick = () => new Promise((resolve) => ((port1.onmessage = resolve), port2.postMessage(null)));

/** @type {Node} */
let node;
let lastLine = 0;

for (const method of /** @type {const} */ (["push", "unshift"])) {
  const add = Array.prototype[method];
  Array.prototype[method] = function (/** @type {unknown[]} */ ...entries) {
    return this.length > longestArray ? node.stop("out of memory") : add.apply(this, entries);
  };
}

/**
 * crash ends the run as Node would, with the error and the solution's own lines of its stack.
 * @param {unknown} error
 * @param {number} line where it arose, if the browser says so
 */
function crash(error, line = 0) {
  if (error instanceof Exit || node.end) return;
  const places = [...String(Object(error).stack).matchAll(/solution\.js:(\d+)/g)].map((found) => Number(found[1])).slice(0, 8);
  const lines = [...new Set(places.length ? places : [line])].filter(Boolean);
  node.stderr += `${error}\n${lines.map((at) => `    at ${name}:${at}\n`).join("")}`;
  [node.end, node.status] = [node.lacksSomething ? "undecided" : "failed", 1];
}

addEventListener("error", (event) => {
  event.preventDefault();
  const line = event.error instanceof SyntaxError ? (Object(event.error).lineNumber ?? event.lineno) : 0;
  if (line > lastLine) crash("SyntaxError: Unexpected end of input", lastLine); // and not of what asFunction adds
  else crash(event.error, line);
});
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  crash(event.reason);
});

/**
 * asFunction wraps a solution with each line where it was. An ES module's imports become calls of require.
 * @param {string} source
 * @param {string[]} names
 */
function asFunction(source, names) {
  const body = source.replace(/^#!/, "//").replace(/^import\s+([^"']+?)\s*from\s*(["'].+?["'])/gm, (_, /** @type {string} */ bound, path) =>
    "const " + (bound.match(/\{[^}]*\}|[^,\s{][^,{]*/g) ?? []).map((part) => `${part.replace(/\*\s*as/, "").replace(/\sas\s/g, ": ")} = require(${path})`).join(", "));
  // The inner function lets the solution declare the same names, and await.
  return `(function (${names}) { return async function () { ${body}\n}; })\n//# sourceURL=${name}`;
}

/** @param {() => void} task runs as an event does, so that what it throws is reported with its line */
async function attempt(task) {
  queueMicrotask(task);
  await tick();
  await tick(); // a rejection that nobody handles is reported in a task of its own
}

serve(async (job) => {
  node = new Node(job);
  lastLine = job.Source.split("\n").length;
  const { names } = node;
  await attempt(() => {
    const solution = globalThis.eval(asFunction(job.Source, Object.keys(names)));
    if (!job.CompileOnly) solution(...Object.values(names)).call(names.exports).catch(crash);
  });
  while (!node.end && (node.tasks.length > 0 || node.timers.size > 0)) await attempt(node.tasks.shift() ?? (() => {}));
  if (!node.end) await attempt(() => node.exit());

  for (const key of Object.getOwnPropertyNames(globalThis)) {
    if (!Object.hasOwn(ownGlobals, key)) Reflect.deleteProperty(globalThis, key);
  }
  Object.defineProperties(globalThis, ownGlobals);
  return { End: node.end ?? "failed", Status: `exit status ${node.status}`, Stdout: node.stdout, Stderr: node.stderr, Written: node.written };
});
