// Decides which cell runs next. Running a cell first runs those above it that have not run since
// something above them changed. So what is up to date is always the page's first so many cells.
// If a cell below has declared one of their names again, none is, and the session starts from nothing.
import { allCells } from "./cell.js";
import { Evaluator } from "./evaluator.js";
import { button, element, loading, say } from "./page.js";

/** @typedef {import("./cell.js").Cell} Cell */

export class Runner {
  /** @type {Cell | null} */
  running = null;
  /** @type {Evaluator | null} */
  #evaluator = null;
  /** @type {Cell[]} the cells that the reader asked for, and that have not begun */
  #waiting = [];
  #upToDate = 0;
  #afresh = false;
  /** @type {Map<Cell, string[]>} what each cell declared when it last ran, with the latest run last */
  #declared = new Map();
  #stopping = false;
  #save;

  /** @param {(cell: Cell) => void} save is called when a cell is stopped, or no longer is */
  constructor(save) {
    this.#save = save;
  }

  /** @param {...Cell} cells */
  run(...cells) {
    for (const cell of cells.filter((c) => !this.#waiting.includes(c))) {
      this.#waiting.push(cell);
      cell.note(say("waiting"));
    }
    tell("");
    this.#next();
  }

  /** runAll starts from nothing, so it also forgets the names that no cell declares any more. */
  runAll() {
    this.#cancel(0);
    this.#forget();
    this.run(...allCells().filter((cell) => !cell.stopped && !cell.has("skip-execution")));
  }

  stop() {
    this.#cancel(0);
    if (!this.running) return this.#next();
    this.#stopping = true;
    this.#evaluator?.stop();
  }

  /**
   * changed is told of a cell that was edited or added, or is about to be removed.
   * It and those below it stop waiting, so that nothing runs half typed.
   * @param {Cell} cell
   */
  changed(cell) {
    const index = allCells().indexOf(cell);
    this.#upToDate = Math.min(this.#upToDate, index);
    this.#cancel(index);
  }

  /** @type {import("./editor.js").Completer} */
  complete(before) {
    return this.#started().complete(before);
  }

  #started() {
    return (this.#evaluator ??= new Evaluator((event) => this.#hear(event)));
  }

  #forget() {
    this.#afresh = true;
    this.#upToDate = 0;
  }

  /**
   * #isMisled reports whether a name from above a cell was last declared below it, or in a cell that is gone.
   * @param {Cell} cell
   */
  #isMisled(cell) {
    const cells = allCells(), above = cells.slice(0, cells.indexOf(cell));
    const lastDeclarer = new Map([...this.#declared].flatMap(([declarer, names]) => names.map((name) => [name, declarer])));
    const declarers = above.flatMap((c) => this.#declared.get(c) ?? []).map((name) => lastDeclarer.get(name) ?? cell);
    return declarers.some((declarer) => declarer !== cell && !above.includes(declarer));
  }

  /** @param {number} from the index of the first cell that is to wait no more */
  #cancel(from) {
    const dropped = allCells().slice(from).filter((cell) => this.#waiting.includes(cell));
    for (const cell of dropped) cell.note("");
    this.#waiting = this.#waiting.filter((cell) => !dropped.includes(cell));
  }

  #next() {
    const [wanted] = this.#waiting, cells = allCells();
    element("stop", HTMLButtonElement).disabled = !wanted && !this.running;
    if (!wanted || this.running || !this.#started().ready) return;
    const firstStale = () => cells.slice(this.#upToDate, cells.indexOf(wanted)).find((above) => !isSkipped(above)) ?? wanted;
    if (this.#isMisled(firstStale())) this.#forget();
    if (this.#afresh) this.#declared.clear();
    const cell = firstStale();
    if (cell === wanted) this.#waiting.shift();
    else wanted.note(say("waitingFor", cells.indexOf(cell) + 1));
    this.running = cell;
    this.#upToDate = cells.indexOf(cell) + 1;
    cell.begin();
    this.#started().run(cell.editor.text, this.#upToDate, this.#afresh);
    this.#afresh = false;
  }

  /** @param {import("./evaluator.js").Event} event */
  #hear(event) {
    const cell = this.running;
    switch (event.Kind) {
      case "loading": return tell(loading(event.Number));
      case "progress": return cell?.note(event.Text || say("running"));
      case "stream": return cell?.stream(event.HTML);
      case "display": return cell?.display(event.HTML, event.ID);
      case "ready":
        tell("");
        break;
      case "dead":
        this.#die(event.Text);
        break;
      default:
        if (cell) this.#end(cell, event);
    }
    this.running = null;
    this.#stopping = false;
    this.#next();
  }

  /**
   * @param {Cell} cell
   * @param {import("./evaluator.js").Event} event
   */
  #end(cell, { Kind, HTML, Lines, Lost, Names }) {
    if (Names) {
      this.#declared.delete(cell);
      this.#declared.set(cell, Names);
    }
    const failed = Kind === "failed";
    this.#setStopped(cell, failed && this.#stopping);
    if (Kind === "needsCompiler") return cell.note(say("needsCompiler"));
    cell.clearOld();
    if (!failed) return cell.note(cell.has("output-varies") ? say("measuredHere") : skippedAbove(cell));
    cell.display(HTML);
    cell.note(skippedAbove(cell));
    for (const [number, line] of Object.entries(Lines ?? {})) allCells()[Number(number) - 1]?.editor.markLine(line);
    if (Lost || this.#stopping || cell.edited || !cell.has("raises-exception")) this.#fail(cell, Lost);
  }

  /** @param {string} reason */
  #die(reason) {
    const cell = this.running, loaded = this.#evaluator?.ready;
    this.#evaluator = null;
    this.#forget();
    if (cell) {
      this.#setStopped(cell, this.#stopping);
      cell.clearOld();
      cell.note(say("died", reason));
      this.#fail(cell, true);
    } else {
      this.#cancel(0);
      tell(loaded ? `${say("died", reason)} ${say("lost")}` : say("notLoaded", reason));
    }
  }

  /**
   * fail ends the run at a cell, and says so where the reader is looking.
   * @param {Cell} cell
   * @param {boolean} lost whether the variables went with it
   */
  #fail(cell, lost) {
    const index = allCells().indexOf(cell), [wanted] = this.#waiting;
    if (index >= 0) this.#upToDate = Math.min(this.#upToDate, index);
    if (lost) this.#forget();
    this.#cancel(0);
    if (this.#stopping) {
      cell.note(cell.stopped ? say("skipped") : "");
      return tell(`${say("stopped")} ${say(lost ? "lost" : "nothingLost")}`);
    }
    if (wanted && wanted !== cell) {
      wanted.note(say("notRun", index + 1), " ", button(say("show"), () => show(cell)));
      wanted.outdate();
    }
    tell(`${say("failed", index + 1)} ${lost ? say("lost") : ""}`);
  }

  /**
   * @param {Cell} cell
   * @param {boolean} stopped
   */
  #setStopped(cell, stopped) {
    if (cell.stopped === stopped || cell.editedSinceRun) return;
    cell.stopped = stopped;
    this.#save(cell);
  }
}

/**
 * isSkipped reports whether a cell runs only when it is asked for. The notebook's own timings
 * declare nothing. A cell that needs the compiler is tried, since it says so at once.
 * @param {Cell} cell
 */
const isSkipped = (cell) => cell.stopped || cell.has("skip-execution") || (cell.has("output-varies") && !cell.edited);

/**
 * skippedAbove names the stopped cells above a cell, since its result does not reflect them.
 * @param {Cell} cell
 */
function skippedAbove(cell) {
  const cells = allCells();
  const numbers = cells.slice(0, cells.indexOf(cell)).flatMap((above, i) => (above.stopped ? [i + 1] : []));
  return numbers.length > 0 ? say("without", numbers.join(", ")) : "";
}

/** @param {Cell} cell */
function show(cell) {
  cell.editor.focus();
  cell.box.scrollIntoView();
}

/** @param {string} text */
function tell(text) {
  element("status").textContent = text;
}
