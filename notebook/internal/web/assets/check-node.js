// As much of Node as a solution needs to read its input and print its answer.
import { mostOutput } from "./check-worker.js";

/** @typedef {(...values: unknown[]) => void} Listener */

/** An Exit is thrown through the solution to end it. */
export class Exit {}

const { setTimeout, clearTimeout } = globalThis;

class Emitter {
  /** @type {Record<string, Listener[]>} */
  #listeners = {};

  on = (/** @type {string} */ name, /** @type {Listener} */ listener) => {
    (this.#listeners[name] ??= []).push(listener);
    return this;
  };

  once = (/** @type {string} */ name, /** @type {Listener} */ listener) => {
    /** @type {Listener} */
    const first = (...values) => {
      this.#listeners[name] = this.#listeners[name].filter((other) => other !== first);
      listener(...values);
    };
    return this.on(name, first);
  };

  emit = (/** @type {string} */ name, /** @type {unknown[]} */ ...values) => {
    for (const listener of this.#listeners[name] ?? []) listener.apply(this, values);
  };
}

/** A Buffer is bytes that turn into their text, and like Node's it has no method of a string. */
class Buffer extends Uint8Array {
  toString() {
    return new TextDecoder().decode(this);
  }
}

/**
 * @param {string} text
 * @param {unknown} options an encoding, or an object that has one
 */
const encoded = (text, options) => (typeof options === "string" || Object(options).encoding ? text : new Buffer(new TextEncoder().encode(text)));

/**
 * inspect writes a value on one line, much as console.log does.
 * @param {unknown} value
 * @returns {string}
 */
function inspect(value, depth = 0) {
  if (typeof value === "string") return depth ? `'${value}'` : value;
  if (typeof value === "bigint") return value + "n";
  if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
  if (depth > 2) return "[Object]";
  if (Symbol.iterator in value) return `[ ${Array.from(/** @type {Iterable<unknown>} */ (value), (item) => inspect(item, depth + 1)).join(", ")} ]`;
  return `{ ${Object.entries(value).map(([key, item]) => `${key}: ${inspect(item, depth + 1)}`).join(", ")} }`;
}

/** @param {unknown[]} values */
function format([first, ...rest]) {
  if (typeof first === "string") first = first.replace(/%[sdi]/g, (verb) => (rest.length ? inspect(rest.shift()) : verb));
  return [first, ...rest].map((value) => inspect(value)).join(" ");
}

/** A Node is one process: what it is given, and what it has done. */
export class Node {
  stdout = "";
  stderr = "";
  written = "";
  /** @type {import("./check-worker.js").Outcome["End"] | undefined} */
  end;
  status = 0;
  /** Whether the solution has asked for a part of Node that is not here. A crash may then be the page's fault. */
  lacksSomething = false;

  /** @type {(() => void)[]} what is due once the solution's own code has returned */
  tasks = [];
  /** @type {Set<number>} */
  timers = new Set();

  #files;
  #process;

  /** @param {import("./check-worker.js").Job} job */
  constructor({ Stdin, File }) {
    this.#files = { stdin: Stdin, file: File };
    this.#process = this.#partial(Object.assign(new Emitter(), {
      platform: "linux", argv: ["node", "solution.js"], env: {}, exitCode: 0,
      stdin: Object.assign(this.#stream(Stdin), { fd: 0 }),
      stdout: this.#partial({ fd: 1, write: (/** @type {unknown} */ text) => this.#write(1, text) }),
      stderr: this.#partial({ fd: 2, write: (/** @type {unknown} */ text) => this.#write(2, text) }),
      cwd: () => "/",
      nextTick: queueMicrotask.bind(globalThis),
      exit: (/** @type {number | undefined} */ status) => this.exit(status),
    }));
  }

  /**
   * partial wraps an object that has only some of the members of Node's, to notice a use of another.
   * @template {object} T
   * @param {T} object
   * @returns {T}
   */
  #partial(object) {
    return new Proxy(object, {
      get: (_, name) => {
        this.lacksSomething ||= typeof name === "string" && !(name in object);
        return Reflect.get(object, name);
      },
    });
  }

  /** The names that a solution finds defined. */
  get names() {
    const printer = (/** @type {number} */ fd) => (/** @type {unknown[]} */ ...values) => void this.#write(fd, (values.length ? format(values) : "") + "\n");
    const module = { exports: {} }, [log, error] = [printer(1), printer(2)];
    return {
      require: Object.assign((/** @type {string} */ name) => this.#require(name), { main: module }),
      module, exports: module.exports, __dirname: ".", __filename: "solution.js", global: globalThis, process: this.#process,
      console: this.#partial({ log, info: log, debug: log, table: log, dir: log, error, warn: error, assert() {}, time() {}, timeEnd: log }),
      Buffer: this.#partial({}),
      setImmediate: (/** @type {() => void} */ task) => this.tasks.push(task),
      setTimeout: (/** @type {() => void} */ task, delay = 0) => {
        const timer = setTimeout(() => this.timers.delete(timer) && this.tasks.push(task), delay);
        this.timers.add(timer);
        return timer;
      },
      clearTimeout: (/** @type {number} */ timer) => this.timers.delete(timer) && clearTimeout(timer),
    };
  }

  /** @returns {never} */
  exit(status = this.#process.exitCode) {
    this.#process.emit("exit", status);
    this.stop(status === 0 ? "finished" : "failed", status);
  }

  /**
   * stop ends the process. A solution that catches the Exit can print no more.
   * @param {NonNullable<Node["end"]>} end
   * @returns {never}
   */
  stop(end, status = 1) {
    if (!this.end) [this.end, this.status] = [end, status];
    throw new Exit();
  }

  /**
   * @param {unknown} path or a descriptor
   * @param {unknown} text
   */
  #write(path, text) {
    if (this.end) throw new Exit();
    if (path === 1 || path === "/dev/stdout") this.stdout += text;
    else if (path === 2 || path === "/dev/stderr") this.stderr += this.stderr.length < mostOutput ? text : "";
    else if (path === "output.txt") this.written += text;
    return this.stdout.length > mostOutput ? this.stop("flooded") : true;
  }

  /** @param {unknown} path or a descriptor */
  #find(path) {
    if (/^(0|\.?\/?dev\/stdin)$/.test(String(path))) return this.#files.stdin;
    return path === "input.txt" && this.#files.file ? this.#files.file : undefined;
  }

  /** @param {unknown} path or a descriptor */
  #read(path) {
    const text = this.#find(path);
    if (text === undefined) throw Object.assign(new Error(`ENOENT: no such file or directory, open '${path}'`), { code: "ENOENT" });
    return text;
  }

  /** @param {string} text */
  #stream(text) {
    /** @type {string | undefined} */
    let encoding;
    let unread = true;
    const stream = Object.assign(new Emitter(), {
      text,
      setEncoding: (/** @type {string} */ name) => ((encoding = name), stream),
      resume: () => stream,
      pause: () => stream,
      read: () => (unread ? ((unread = false), encoded(text, encoding)) : null),
      async *[Symbol.asyncIterator]() {
        yield encoded(text, encoding);
      },
    });
    this.tasks.push(() => {
      stream.emit("readable");
      stream.emit("data", encoded(text, encoding));
      stream.emit("end");
      stream.emit("close");
    });
    return this.#partial(stream);
  }

  /** @param {{text: string}} input */
  #lineReader({ text }) {
    const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
    /** @type {Listener | undefined} */
    let asked;
    let open = true;
    const reader = Object.assign(new Emitter(), {
      question: (/** @type {string} */ prompt, /** @type {Listener} */ answer) => void (this.#write(1, prompt), (asked = answer)),
      close: () => void (open && ((open = false), reader.emit("close"))),
      pause: () => reader,
      resume: () => reader,
      async *[Symbol.asyncIterator]() {
        yield* lines;
      },
    });
    // As in Node, all the lines of a chunk come at once, even after close.
    this.tasks.push(() => {
      for (const line of lines) {
        const answer = asked;
        asked = undefined;
        if (answer) answer(line);
        else reader.emit("line", line);
      }
    }, reader.close);
    return this.#partial(reader);
  }

  /** @param {string} name */
  #require(name) {
    const write = (/** @type {unknown} */ path, /** @type {unknown} */ text) => void this.#write(path, text);
    const join = (/** @type {string[]} */ ...parts) => parts.join("/");
    /** @type {Record<string, object>} */
    const modules = {
      fs: {
        readFileSync: (/** @type {unknown} */ path, /** @type {unknown} */ options) => encoded(this.#read(path), options),
        createReadStream: (/** @type {unknown} */ path) => this.#stream(this.#read(path)),
        existsSync: (/** @type {unknown} */ path) => this.#find(path) !== undefined,
        writeFileSync: write, writeSync: write, appendFileSync: write,
      },
      readline: { createInterface: (/** @type {{input: {text: string}} | {text: string}} */ options) => this.#lineReader("input" in options ? options.input : options) },
      path: { join, resolve: join },
      os: { EOL: "\n", platform: () => "linux" },
      process: this.#process,
    };
    const found = modules[name.replace(/^node:/, "")];
    if (found) return this.#partial(found);
    this.lacksSomething = true;
    throw new Error(`Cannot find module '${name}': this page has ${Object.keys(modules).join(", ")}`);
  }
}
