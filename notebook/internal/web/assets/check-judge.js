// The Web Worker in which the judge thinks. The module answers the page's messages itself.
import { tell } from "./check-worker.js";
import { start } from "./module.js";

start("judge", (bytes) => tell({ Kind: "loading", Number: bytes }))
  .then(({ ended }) => (tell({ Kind: "ready" }), ended))
  .catch((error) => error)
  .then((cause) => tell({ Kind: "dead", Text: String(cause ?? "") }));
