// The Web Worker that runs a Python solution, on Pyodide.
import { mostOutput, serve, tell } from "./check-worker.js";
import { loadPyodide } from "./pyodide.mjs";

/** @typedef {import("./check-worker.js").Outcome} Outcome */

/** The bytes that the interpreter may grow to: what the command allows Python. */
const mostMemory = 384 << 20;

const SIGINT = 2;

async function load() {
  const here = new URL(".", import.meta.url).href;
  const [pyodide, response] = await Promise.all([loadPyodide({ indexURL: here, env: { PYTHONHASHSEED: "0" } }), fetch(here + "check-python.py")]);
  const { FS } = pyodide, harness = pyodide.toPy({});
  pyodide.runPython(await response.text(), { globals: harness });
  const [prepare, execute, finish] = ["prepare", "execute", "finish"].map((name) => harness.get(name));
  for (const stream of ["stdin", "stdout", "stderr"]) FS.unlink("/dev/" + stream); // prepare makes them plain files
  const read = (/** @type {string} */ name) => (FS.analyzePath(name).exists ? new TextDecoder().decode(FS.readFile(name).subarray(0, 2 * mostOutput)) : "");
  const memory = () => Reflect.get(pyodide, "_module").HEAPU8.length;

  // Python keeps looking into this buffer for a signal. Answering with a getter stops a
  // loop with no other thread, so a time-out does not cost the seconds of loading Python again.
  let signal = () => 0;
  pyodide.setInterruptBuffer(Object.defineProperty(Object.create(null), 0, { get: () => signal(), set() {} }));

  serve(({ Source, CompileOnly, Stdin, File, Limit }) => {
    prepare(Source, Stdin, File);
    const deadline = performance.now() + Limit / 1e6, ceiling = Math.max(mostMemory, memory()); // memory never shrinks
    /** @returns {Outcome["End"] | undefined} */
    const overrun = () => {
      if (FS.stat("/dev/stdout").size > mostOutput) return "flooded";
      if (memory() > ceiling) return "out of memory";
      return performance.now() > deadline ? "timed out" : undefined;
    };
    /** @type {Outcome["End"] | undefined} */
    let end;
    let looks = 0, status = 1;
    signal = () => {
      if (++looks % 256 === 0) end ??= overrun();
      return end ? SIGINT : 0;
    };
    try {
      status = execute(Source, CompileOnly);
    } catch (error) {
      if (!end) throw error;
    }
    signal = () => 0;
    finish();
    if (status < 0) end ??= status === -1 ? "out of memory" : "undecided";
    end ??= overrun() ?? (status === 0 ? "finished" : "failed");
    return {
      End: end, Status: `exit status ${status}`, Spent: memory() > 2 * mostMemory,
      Stdout: read("/dev/stdout"), Stderr: read("/dev/stderr"), Written: read("output.txt"),
    };
  });
}

load().catch((error) => tell({ Kind: "dead", Text: String(error) }));
