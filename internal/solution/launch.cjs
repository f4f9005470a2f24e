// Makes Node look as it does on a judge, which runs Linux. Solutions ask for the
// platform to choose between /dev/stdin and a file at home, and Windows has no /dev/stdin.
const fs = require("fs");

Object.defineProperty(process, "platform", { value: "linux" });
Object.defineProperty(require("os"), "EOL", { value: "\n" });

const isStdin = (path) => /^\.?\/?dev\/stdin$/.test(path);
const { readFileSync, createReadStream } = fs;
fs.readFileSync = (path, options) => readFileSync(isStdin(path) ? 0 : path, options);
fs.createReadStream = (path, options) => (isStdin(path) ? process.stdin : createReadStream(path, options));
require("module").syncBuiltinESMExports();
