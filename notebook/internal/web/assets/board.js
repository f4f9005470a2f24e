// The first page. It keeps the text of the game and nothing else of it: the Go module plays and changes it.
import { History } from "./board-history.js";
import { Replay } from "./board-replay.js";
import { start } from "./module.js";
import { button, element, loading, say } from "./page.js";

/**
 * @typedef {object} View what the module says of a game; see board/board.go
 * @property {string} Error
 * @property {string[] | null} Notices
 * @property {string} Refusal
 * @property {string} Input
 * @property {number} Size
 * @property {number} Answer
 * @property {string} Ending
 * @property {Record<string, number> | null} Answers
 * @property {string[][] | null} Suspects
 * @property {string} Finding
 * @property {import("./board-picture.js").Route[] | null} Games
 * @property {string[] | null} Chosen
 * @property {number} Parting
 * @property {string} Remark
 */

const input = element("input", HTMLTextAreaElement);
const printed = element("printed", HTMLInputElement);
const rows = [...element("misreadings").children];
const texts = new History();

/** @type {View} */
let view;
/** @type {string[] | null} the misreadings that the reader picked */
let chosen = null;
let toastDue = 0;

/**
 * @param {"showBoard" | "lookAtBoard"} question
 * @param {object} request
 */
function ask(question, request) {
  const asked = { Locale: document.documentElement.lang, Text: input.value, Printed: printed.value, Chosen: chosen, ...request };
  return JSON.parse(Reflect.get(globalThis, question)(JSON.stringify(asked)));
}

const replay = new Replay(
  (Second, Cell) => ask("lookAtBoard", { Text: view.Input, Chosen: view.Chosen, Second, Cell }),
  (change) => {
    const { Input, Refusal } = ask("showBoard", change);
    toast(Refusal);
    if (!Refusal) input.value = Input;
    record(true);
  },
);

/**
 * record shows the input's text, and keeps it for Undo.
 * @param {boolean} edited whether it is the game before, perhaps with a change
 */
function record(edited) {
  view = ask("showBoard", {});
  texts.add(input.value, view.Error === "");
  show(edited);
}

/**
 * open shows another game, to which what the reader's program printed does not apply.
 * @param {string} text
 * @param {string} output
 */
function open(text, output = "") {
  [input.value, printed.value] = [text, output];
  record(false);
  replay.closeUp();
}

/** @param {boolean} edited */
function show(edited) {
  const bad = view.Error !== "";
  element("answer").textContent = bad ? "–" : String(view.Answer);
  element("ending").textContent = view.Ending;
  element("remark").textContent = bad ? say("noGame") : view.Remark;
  element("message").textContent = bad ? view.Error : (view.Notices ?? []).join("\n");
  element("message").classList.toggle("error", bad);
  input.ariaInvalid = String(bad);
  element("undo", HTMLButtonElement).disabled = !texts.canGo(-1);
  element("redo", HTMLButtonElement).disabled = !texts.canGo(1);
  element("share", HTMLButtonElement).disabled = bad;
  replay.show(view, edited);
  showMisreadings();

  // The address is the input with commas for its spaces.
  const hash = bad ? "" : "#game=" + view.Input.trim().replace(/\s+/g, ",");
  element("language", HTMLAnchorElement).hash = hash;
  if (location.hash !== hash) history.replaceState(null, "", hash || location.pathname);
}

function showMisreadings() {
  const drawn = view.Chosen ?? [];
  for (const row of rows) {
    const answer = view.Answers?.[row.id], [choose] = row.getElementsByTagName("button");
    row.getElementsByTagName("output")[0].value = String(answer ?? "–");
    row.classList.toggle("differs", answer !== undefined && answer !== view.Answer);
    row.classList.toggle("suspect", (view.Suspects ?? []).flat().includes(row.id));
    choose.ariaPressed = String(drawn.includes(row.id));
    choose.disabled = answer === undefined;
  }
  element("finding").replaceChildren(view.Finding, ...(view.Suspects ?? []).map((names) =>
    Object.assign(button(names.join(" + "), () => compare(names, true)), { ariaPressed: String(String(names) === String(drawn)) })));
}

/**
 * compare draws misreadings beside the true game, or, with none, whatever explains the printed number.
 * @param {string[] | null} names
 * @param {boolean} scroll whether to bring the boards into view, as a phone needs
 */
function compare(names, scroll) {
  chosen = names;
  record(true);
  replay.closeUp();
  if (scroll) element("play").scrollIntoView({ block: "nearest" });
}

/** @param {-1 | 1} step */
function undo(step) {
  if (!texts.canGo(step)) return;
  input.value = texts.go(step);
  toast("");
  record(false);
}

/** @param {string} words stay in sight for a while, wherever the page is scrolled to */
function toast(words) {
  element("toast").textContent = words;
  clearTimeout(toastDue);
  toastDue = setTimeout(() => element("toast").replaceChildren(), 5000);
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast(say("copied"));
  } catch {
    toast(say("notCopied"));
  }
}

function openAddress() {
  if (location.hash === "") return open(texts.text ?? sample(1));
  const address = new URLSearchParams(location.hash.slice(1));
  const text = (address.get("game") ?? location.hash.slice(1)).replaceAll(",", " "), { Input } = ask("showBoard", { Text: text });
  // After a reload, the reader gets back their own text, with its notes.
  const same = Input && texts.text && Input === ask("showBoard", { Text: texts.text }).Input;
  chosen = address.get("rule")?.split(",").filter((name) => rows.some((row) => row.id === name)) ?? null;
  open(same ? texts.text : Input || text, address.get("printed") ?? "");
}

/**
 * @param {number} Sample
 * @returns {string}
 */
const sample = (Sample) => ask("showBoard", { Sample }).Input;

const starting = element("starting");
starting.className = "loading";
starting.textContent = loading(0);
try {
  await start("board", (bytes) => (starting.textContent = loading(bytes)));
} catch (error) {
  starting.textContent = say("notLoaded", String(error));
  throw error;
}
starting.hidden = true;

input.oninput = () => {
  toast("");
  record(false);
  replay.closeUp();
};
// The browser's own undo knows nothing of clicks on the board, and would mix two games.
input.onbeforeinput = (event) => {
  if (!event.inputType.startsWith("history")) return;
  event.preventDefault();
  undo(event.inputType === "historyUndo" ? -1 : 1);
};
addEventListener("keydown", (event) => {
  // With a Korean layout, the key is no Latin letter.
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["Z", "Y"].includes(letter) || event.target === printed) return;
  event.preventDefault();
  undo(letter === "Y" || event.shiftKey ? 1 : -1);
});
printed.oninput = () => compare(null, false);
printed.onkeydown = (event) => void (event.key === "Enter" && compare(null, true));
for (const row of rows) {
  row.getElementsByTagName("button")[0].onclick = () => compare(String(view.Chosen) === row.id ? [] : [row.id], true);
}
for (const choice of element("source").querySelectorAll("button")) {
  if (choice.dataset.sample) choice.onclick = () => open(sample(Number(choice.dataset.sample)));
}
element("undo").onclick = () => undo(-1);
element("redo").onclick = () => undo(1);
element("copy").onclick = () => copy(input.value);
element("share").onclick = () => copy(location.href);
addEventListener("hashchange", openAddress);
openAddress();
element("lab").inert = false;
