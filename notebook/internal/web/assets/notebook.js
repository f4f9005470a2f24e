// Makes the cells of an exported notebook editable, and runs them in a Web Worker.
import { button, element, loading, make, say } from "./page.js";
import { download, keep, kept } from "./edits.js";

const cells = new Map(); // by key
const queue = []; // the cells that wait to run
let worker = null, busy = false, running = null, declared = [], deadline;

const inOrder = () => [...document.querySelectorAll(".cell")].map((box) => cells.get(Number(box.dataset.key)));
const tell = (text) => (element("status").textContent = text);
const save = () => keep(inOrder()) || tell(say("notKept"));

// enliven lays a transparent editor over a cell's coloured source. original is null for a cell of the reader's.
function enliven(box, original) {
  const source = box.querySelector(".source"), outputs = box.querySelector(".outputs");
  const editor = make("textarea", { value: source.textContent, spellcheck: false, autocapitalize: "off", wrap: "off", rows: 1, ariaLabel: say("code") });
  const cell = { key: cells.size, box, source, outputs, editor, original, stored: [source.innerHTML, outputs.innerHTML], note: make("span", { className: "note" }) };
  cells.set((box.dataset.key = cell.key), cell);
  cell.reset = button(say(original === null ? "remove" : "reset"), () => reset(cell));
  cell.reset.hidden = original !== null;
  const code = make("div", { className: "code" });
  source.replaceWith(code);
  code.append(source, editor);
  source.ariaHidden = true;
  code.after(make("div", { className: "tools" }, button(say("run"), () => run(cell)), button(say("add"), () => add(cell).editor.focus()), cell.reset, cell.note));
  editor.oninput = () => { edit(cell, editor.value); save(); };
  editor.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (event.shiftKey || event.ctrlKey || event.metaKey) return run(cell);
    const indent = /[ \t]*/.exec(editor.value.slice(0, editor.selectionStart).split("\n").pop())[0];
    document.execCommand("insertText", false, "\n" + indent); // the only way that the browser can undo
  };
  return cell;
}

function edit(cell, text) {
  if (cell.editor.value !== text) cell.editor.value = text;
  cell.source.replaceChildren(make("code", {}, text));
  cell.box.classList.add("stale");
  cell.reset.hidden = text === cell.original;
}

function add(after, text = "") {
  const box = make("div", { className: "cell" }, make("pre", { className: "source" }), make("div", { className: "outputs" }));
  after.box.after(box);
  const cell = enliven(box, null);
  edit(cell, text);
  return cell;
}

function reset(cell, asked = false) {
  if (!asked && cell.editor.value !== (cell.original ?? "") && !confirm(say("sure"))) return;
  if (cell.original === null) {
    const all = inOrder();
    all[all.indexOf(cell) - 1].editor.focus();
    cell.box.remove();
  } else {
    edit(cell, cell.original);
    [cell.source.innerHTML, cell.outputs.innerHTML] = cell.stored;
    cell.box.classList.remove("stale", "failed");
  }
  save();
}

function run(...more) {
  for (const cell of more.filter((cell) => !queue.includes(cell))) {
    queue.push(cell);
    cell.note.textContent = say("waiting");
  }
  element("stop").disabled = false;
  if (!worker) {
    busy = true; // until it has loaded
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => hear(JSON.parse(data));
    worker.onerror = (error) => stop(say("died", error.message ?? ""));
  }
  if (!busy) next();
}

function next() {
  const cell = queue.shift(), all = inOrder();
  busy = cell !== undefined;
  element("stop").disabled = !busy;
  if (!deadline) tell(""); // else it has stopped when asked, and the status says so
  deadline = clearTimeout(deadline);
  if (!busy) return;
  const above = all.slice(0, all.indexOf(cell) + 1).filter((c) => c === cell || !c.box.dataset.tags?.includes("skip-execution"));
  if (above.length === 0) return next(); // it was removed while it waited
  worker.postMessage(JSON.stringify(above.map((c) => ({ Key: c.key, Code: c.editor.value, Silent: !c.outputs.hasChildNodes() }))));
}

function hear({ Kind, Key, HTML, Text, ID, Names, Bytes }) {
  const cell = cells.get(Key);
  switch (Kind) {
    case "loading": return tell(loading(Bytes));
    case "idle": return next();
    case "dead": return stop(say("died", Text));
    case "progress": return void (cell.note.textContent = Text || say("running"));
    case "stream": return stream(cell, HTML);
    case "display": return display(cell, HTML, ID);
    case "begin":
      running = cell;
      tell("");
      cell.note.textContent = say("running");
      cell.outputs.replaceChildren();
      cell.box.classList.remove("stale", "failed");
      if (make("div", { innerHTML: HTML }).textContent === cell.editor.value) cell.source.innerHTML = HTML;
      return;
    case "fail":
      cell.box.classList.add("failed");
      cell.reset.hidden = false;
      display(cell, HTML);
      if (deadline) tell(`${say("stopped")} ${Text || say("nothingLost")}`);
  }
  declared = Names ?? declared;
  running = null;
  cell.note.textContent = "";
}

// A stream comes in pieces, which join the one before.
function stream(cell, html) {
  const piece = make("div", { innerHTML: html }).firstElementChild, last = cell.outputs.lastElementChild;
  if (last?.className === piece.className) last.firstChild.append(piece.textContent);
  else cell.outputs.append(piece);
}

function display(cell, html, id) {
  const shown = (id && element("view-" + id)) || cell.outputs.appendChild(make("div", { className: "output", id: id ? "view-" + id : "" }));
  shown.innerHTML = html;
}

// A cell's own loops listen for this. Compiled code cannot, since Go has one thread here.
function askToStop() {
  for (const cell of queue.splice(0)) cell.note.textContent = "";
  if (!running) return stop(say("stopped"));
  worker.postMessage("stop");
  deadline ??= setTimeout(() => stop(say("stopped")), 2000);
}

function stop(cause) {
  worker?.terminate();
  deadline = clearTimeout(deadline);
  const text = `${cause} ${declared.length ? say("lost", declared.join(", ")) : say("nothingLost")}`;
  running?.outputs.append(make("pre", { className: "error" }, make("samp", {}, text)));
  for (const cell of cells.values()) cell.note.textContent = "";
  [worker, busy, running, declared, queue.length] = [null, false, null, [], 0];
  element("stop").disabled = true;
  tell(text);
}

const originals = [...document.querySelectorAll(".cell")].map((box) => enliven(box, box.querySelector(".source").textContent));
// An edit of a cell that the notebook no longer has becomes a cell of the reader's.
let last = originals[0], searched = 0;
for (const { original, text } of kept()) {
  const index = originals.findIndex((cell, i) => i >= searched && cell.original === original);
  if (index >= 0) {
    [last, searched] = [originals[index], index + 1];
    if (text !== original) edit(last, text);
  } else if (text !== original) last = add(last, text);
}

element("run-all").onclick = () => run(...inOrder().filter((cell) => !cell.box.dataset.tags?.includes("skip-execution")));
element("stop").onclick = askToStop;
element("reset-all").onclick = () => confirm(say("sure")) && inOrder().forEach((cell) => reset(cell, true));
element("download").onclick = () => download(inOrder()).catch((error) => tell(say("notLoaded", error.message)));
element("bar").hidden = false;
