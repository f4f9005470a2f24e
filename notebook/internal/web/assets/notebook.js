// Makes the cells of an exported notebook live, and keeps them in step with the browser's storage.
import { allCells, Cell, headings } from "./cell.js";
import { download } from "./download.js";
import { match, Store } from "./edits.js";
import { element, say } from "./page.js";
import { Runner } from "./runner.js";

const file = element("download").dataset.file ?? "";
const store = new Store(file);
const runner = new Runner(save);
/** @type {Set<string>} the ids of the cells that were removed here, until the browser has stored that */
const removed = new Set();

/** @type {import("./cell.js").Actions} */
const actions = {
  run: (cell) => runner.run(cell),
  complete: (before) => runner.complete(before),
  edited(cell) {
    runner.changed(cell);
    save(cell);
  },
  add(above) {
    const cell = new Cell(actions);
    above.box.after(cell.box);
    cell.editor.focus();
    actions.edited(cell);
  },
  reset(cell) {
    if (cell.editor.text !== (cell.original ?? "") && !confirm(say("sure"))) return;
    const cells = allCells();
    (cell.original === null ? cells[cells.indexOf(cell) - 1] : cell)?.editor.focus();
    reset(cell);
    save(cell);
  },
};

/** @param {Cell} cell */
function reset(cell) {
  runner.changed(cell);
  if (cell.original === null) cell.box.remove();
  else cell.load(cell.original);
}

/**
 * save stores the whole page, after taking in what other tabs have done to the other cells.
 * @param {...Cell} changed
 */
function save(...changed) {
  for (const cell of changed) {
    cell.unsaved = true;
    if (!cell.box.isConnected) removed.add(cell.id);
  }
  restore();
  const cells = allCells();
  const kept = store.write(cells.map(({ id, original, editor, heading, stopped }) => ({ id, original, text: editor.text, heading, stopped })));
  element("not-kept").hidden = kept;
  if (!kept) return;
  for (const cell of cells) cell.unsaved = false;
  removed.clear();
}

/** restore shows what the browser has stored, in every cell that holds nothing newer. */
function restore() {
  const entries = store.news();
  if (entries) show(entries);
  allCells().forEach((cell, i) => (cell.label.textContent = say("number", i + 1)));
}

/**
 * An edit of a cell that the notebook no longer has becomes a cell of the reader's.
 * @param {import("./edits.js").Entry[]} entries
 */
function show(entries) {
  const cells = allCells(), unlisted = new Set(cells);
  const found = match(entries, cells.filter((cell) => cell.original !== null));
  /** @type {Cell | undefined} */
  let above;
  entries.forEach((entry, i) => {
    const id = entry.id ?? "stored-" + i, edited = entry.text !== entry.original;
    let cell = found.get(entry) ?? cells.find((c) => c.original === null && c.id === id);
    if (!cell && edited && !removed.has(id)) {
      cell = Object.assign(new Cell(actions), { id });
      insert(cell, above, entry.heading);
      runner.changed(cell);
    }
    if (!cell) return;
    above = cell;
    unlisted.delete(cell);
    if (cell.unsaved) return;
    const text = edited ? entry.text : (cell.original ?? entry.text);
    if (text !== cell.editor.text) {
      runner.changed(cell);
      cell.load(text);
    }
    if (cell.stopped === Boolean(entry.stopped)) return;
    cell.stopped = !cell.stopped;
    cell.note(cell.stopped ? say("skipped") : "");
  });
  for (const cell of unlisted) {
    if (!cell.unsaved && (cell.edited || cell.stopped)) reset(cell);
  }
}

/**
 * insert puts a cell below another, or else first under its heading, if the page still has that.
 * @param {Cell} cell
 * @param {Cell | undefined} above
 * @param {string} [heading]
 */
function insert(cell, above, heading = "") {
  const marks = [...document.querySelectorAll(`${headings}, .cell`)], start = marks.findIndex((mark) => heading && mark.id === heading);
  if (above && (start < 0 || above.heading === heading)) above.box.after(cell.box);
  else if (start < 0) allCells()[0].box.before(cell.box);
  else if (start + 1 < marks.length) marks[start + 1].before(cell.box);
  else marks[start].parentElement?.append(cell.box);
}

for (const box of document.querySelectorAll("div.cell")) new Cell(actions, /** @type {HTMLElement} */ (box));
restore();
addEventListener("storage", restore);
addEventListener("pageshow", restore); // a page that the browser kept for Back has heard of nothing
addEventListener("beforeunload", (event) => element("not-kept").hidden || event.preventDefault());
addEventListener("pagehide", () => {
  // Leaving is a way to stop a cell of one's own that does not end.
  if (runner.running?.edited && !runner.running.editedSinceRun) save(Object.assign(runner.running, { stopped: true }));
});

element("run-all").onclick = () => runner.runAll();
element("stop").onclick = () => runner.stop();
element("download").onclick = () => download(file, allCells(), runner.running);
element("reset-all").onclick = () => {
  if (!confirm(say("sure"))) return;
  const cells = allCells();
  cells.forEach(reset);
  save(...cells);
};
element("not-live").remove();
element("bar").hidden = false;
