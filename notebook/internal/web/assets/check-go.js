// The Web Worker that runs a Go solution: the notebooks' evaluator, with the two files that a check may supply.
import "./worker.js";

/** @typedef {(error: object | null, result?: unknown) => void} Callback */

const fs = Reflect.get(globalThis, "fs"); // wasm_exec.js defines it, with no files, and Go calls it as it would Node's
const printToConsole = fs.write.bind(fs);

/** @type {Map<string, number[]>} */
const files = new Map();
/** @type {{bytes: number[], at: number}[]} by descriptor */
const opened = new Array(3);

const failure = (/** @type {string} */ code) => Object.assign(new Error(code), { code });
const plainFile = { dev: 0, ino: 0, mode: 0o100600, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 512, blocks: 0, atimeMs: 0, mtimeMs: 0, ctimeMs: 0, isDirectory: () => false };

Object.assign(fs, {
  constants: { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 64, O_EXCL: 128, O_TRUNC: 512, O_APPEND: 1024 },
  /** @type {(path: string, flags: number, mode: number, done: Callback) => void} */
  open(path, flags, _mode, done) {
    if (flags & fs.constants.O_CREAT && ["input.txt", "output.txt"].includes(path)) files.set(path, []);
    const bytes = files.get(path);
    if (bytes) done(null, opened.push({ bytes, at: 0 }) - 1);
    else done(failure("ENOENT"));
  },
  /** @type {(fd: number, into: Uint8Array, offset: number, length: number, position: null, done: Callback) => void} */
  read(fd, into, offset, length, _position, done) {
    const file = opened[fd], part = file.bytes.slice(file.at, (file.at += length));
    into.set(part, offset);
    done(null, part.length);
  },
  /** @type {(fd: number, from: Uint8Array, offset: number, length: number, position: null, done: Callback) => void} */
  write(fd, from, offset, length, position, done) {
    if (!opened[fd]) return printToConsole(fd, from, offset, length, position, done);
    for (const byte of from) opened[fd].bytes.push(byte);
    done(null, length);
  },
  /** @type {(fd: number, done: Callback) => void} */
  fstat: (fd, done) => (opened[fd] ? done(null, { ...plainFile, size: opened[fd].bytes.length }) : done(failure("EBADF"))),
  /** @type {(fd: number, done: Callback) => void} */
  close: (_fd, done) => done(null),
  /** @type {(path: string, done: Callback) => void} */
  unlink: (path, done) => done(files.delete(path) ? null : failure("ENOENT")),
});
