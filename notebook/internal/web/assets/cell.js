// One cell of a notebook's page: its editor, its buttons and its outputs.
import { Editor } from "./editor.js";
import { button, make, say } from "./page.js";

/**
 * What a cell asks of its notebook.
 * @typedef {object} Actions
 * @property {(cell: Cell) => void} run
 * @property {(cell: Cell) => void} add
 * @property {(cell: Cell) => void} reset
 * @property {(cell: Cell) => void} edited
 * @property {import("./editor.js").Completer} complete
 */

export const headings = "h1[id], h2[id], h3[id]";

/** @type {WeakMap<Element, Cell>} */
const cellIn = new WeakMap();

/** @type {Map<string, ChildNode[]>} what is shown for each display that can be updated */
const displays = new Map();

/** allCells returns the cells in the page's order. */
export const allCells = () => [...document.querySelectorAll(".cell")].flatMap((box) => cellIn.get(box) ?? []);

export class Cell {
  id = Math.random().toString(36).slice(2);
  /** Whether the reader stopped its last run, and has not edited it since. */
  stopped = false;
  /** Whether it has changed since the browser last stored it. */
  unsaved = false;
  label = make("span", { className: "note" });
  #note = make("span", { className: "note", role: "status" });
  #outputs;
  #stored;
  #reset;
  /** Whether the outputs are those of an earlier run, which the next one replaces. */
  #old = true;
  #textRun = "";

  /**
   * @param {Actions} actions
   * @param {HTMLElement} box a cell of the exported page; without it, a new cell of the reader's
   */
  constructor(actions, box = make("div", { className: "cell" })) {
    const source = box.querySelector(".source"), code = make("div");
    this.box = box;
    /** The notebook's text, or null in a cell of the reader's. */
    this.original = source?.textContent ?? null;
    this.#outputs = box.querySelector(".outputs") ?? make("div", { className: "outputs" });
    this.#stored = [...this.#outputs.childNodes];
    this.#reset = button(say(source ? "reset" : "remove"), () => actions.reset(this));
    this.#reset.hidden = source !== null;
    const run = button(say("run"), () => actions.run(this)), add = button(say("add"), () => actions.add(this));
    box.replaceChildren(code, make("div", { className: "tools" }, run, add, this.#reset, this.#note, this.label), this.#outputs);
    this.editor = new Editor(code, {
      text: this.original ?? "",
      language: "go",
      label: say("code"),
      complete: actions.complete,
      onRun: () => actions.run(this),
      onChange: () => {
        this.stopped = false;
        this.#reset.hidden = !this.edited;
        this.outdate();
        this.note("");
        actions.edited(this);
      },
    });
    cellIn.set(box, this);
  }

  get edited() {
    return this.editor.text !== this.original;
  }

  get editedSinceRun() {
    return this.editor.text !== this.#textRun;
  }

  /** The id of the heading that it stands under. */
  get heading() {
    const above = [...document.querySelectorAll(headings)].filter((h) => h.compareDocumentPosition(this.box) & Node.DOCUMENT_POSITION_FOLLOWING);
    return above.at(-1)?.id ?? "";
  }

  /** @param {string} tag one of Jupyter's */
  has(tag) {
    return this.box.dataset.tags?.split(" ").includes(tag) ?? false;
  }

  /** @param {...(Node | string)} words */
  note(...words) {
    this.#note.replaceChildren(...words);
  }

  /**
   * load puts a text in the editor. The stored outputs show only under the text that gave them.
   * @param {string} text
   */
  load(text) {
    this.editor.text = text;
    this.editor.markLine(0);
    this.stopped = false;
    this.#outputs.replaceChildren(...(this.edited ? [] : this.#stored));
    this.#old = true;
    this.#reset.hidden = !this.edited;
    this.box.classList.remove("stale");
    this.note("");
  }

  /** begin leaves the outputs until there are new ones, since the cell may turn out to need a compiler. */
  begin() {
    this.#textRun = this.editor.text;
    this.#old = true;
    this.editor.markLine(0);
    this.note(say("running"));
  }

  /** clearOld removes the outputs of the run before. */
  clearOld() {
    if (!this.#old) return;
    this.#old = false;
    this.#outputs.replaceChildren();
    this.box.classList.toggle("stale", this.editedSinceRun);
    this.#reset.hidden = false;
  }

  /**
   * stream shows a piece of what the cell prints, joined to the piece before.
   * @param {string} html
   */
  stream(html) {
    this.clearOld();
    const [piece] = make("div", { innerHTML: html }).children, last = this.#outputs.lastElementChild;
    if (last?.className === piece.className) last.firstElementChild?.append(piece.textContent);
    else this.#outputs.append(piece);
  }

  /**
   * @param {string} html
   * @param {string} [id] of an earlier display to replace, in any cell
   */
  display(html, id = "") {
    this.clearOld();
    const shown = [...make("div", { innerHTML: html }).childNodes];
    const [earlier, ...rest] = displays.get(id)?.filter((part) => part.isConnected) ?? [];
    if (earlier) earlier.replaceWith(...shown);
    else this.#outputs.append(...shown);
    for (const part of rest) part.remove();
    if (id) displays.set(id, shown);
  }

  /** outdate dims the outputs, which the cells as they stand now may not give. */
  outdate() {
    this.box.classList.add("stale");
  }
}
