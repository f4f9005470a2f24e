// The Web Worker in which cells run. The module answers the page's messages itself.
import { start } from "./module.js";

const post = (event) => postMessage(JSON.stringify(event));

// A module that dies, as of a stack overflow, gives its reason on the console.
let reason = "";
const log = console.log;
console.log = (line) => {
  reason ||= /^fatal error: (.*)/.exec(line)?.[1] ?? "";
  log(line);
};
const die = (error) => post({ Kind: "dead", Text: reason || String(error?.message ?? "") });
onerror = (message) => die({ message });

start("cells", (bytes) => post({ Kind: "loading", Bytes: bytes }))
  .then(({ ended }) => ended)
  .then(die, die);
