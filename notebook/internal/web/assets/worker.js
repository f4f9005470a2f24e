// The Web Worker in which cells run. The module answers the page's messages itself.
import { start } from "./module.js";

/** @param {object} event */
const post = (event) => postMessage(JSON.stringify(event));

// A module that dies, as of a stack overflow, gives its reason on the console.
let reason = "";
const log = console.log;
console.log = (line) => {
  reason ||= /^fatal error: (.*)/.exec(line)?.[1] ?? "";
  log(line);
};

/** @param {unknown} cause */
const die = (cause) => post({ Kind: "dead", Text: reason || String(cause ?? "") });
onerror = die;

start("cells", (bytes) => post({ Kind: "loading", Number: bytes }))
  .then(({ ended }) => ended)
  .then(die, die);
