// The board under its slider: one game, or two side by side. It tells of clicks and keys, and changes no game itself.
import { cellAt, cellWidth, draw } from "./board-picture.js";
import { Viewport } from "./board-view.js";
import { button, element, make, say } from "./page.js";

/**
 * @typedef {import("./board-view.js").Point} Point
 * @typedef {import("./board-picture.js").Route} Route
 * @typedef {import("./board-picture.js").Frame} Frame
 * @typedef {{Frames: Frame[], Visits: import("./board-picture.js").Turn[]}} Moment
 * @typedef {{Cell: Point, Apple?: boolean, Turn?: boolean, TurnSecond?: number}} Change
 */

const boards = element("boards");
const slider = element("slider", HTMLInputElement);

/** @type {Record<string, number[] | undefined>} */
const arrows = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {Frame} frame */
const front = ({ Fatal, Body }) => Fatal ?? Body[Body.length - 1];

export class Replay {
  /** @type {Route[]} */
  #routes = [];
  #parting = 0;
  #view = new Viewport(1);
  /** @type {Point | null} */
  #chosen = null;
  #animation = 0;
  #look;
  #change;

  /**
   * @param {(second: number, cell: Point | null) => Moment} look
   * @param {(change: Change) => void} change
   */
  constructor(look, change) {
    this.#look = look;
    this.#change = change;
    slider.oninput = () => this.#seek(slider.valueAsNumber);
    element("back").onclick = () => this.#seek(slider.valueAsNumber - 1);
    element("forward").onclick = () => this.#seek(slider.valueAsNumber + 1);
    element("run").onclick = () => (this.#animation ? this.#pause() : this.#play());
    element("zoom-in").onclick = () => this.#zoom(1 / 2);
    element("zoom-out").onclick = () => this.#zoom(2);
    boards.onkeydown = (event) => this.#press(event);
    boards.onpointerdown = (event) => this.#grab(event);
    addEventListener("resize", () => this.#draw());
  }

  /**
   * show replaces the games. An edit keeps the view and the chosen cell, and another game gets its own.
   * @param {{Size: number, Games: Route[] | null, Parting: number}} games
   * @param {boolean} edited
   */
  show({ Size, Games, Parting }, edited) {
    this.#pause();
    const atEnd = slider.value === slider.max, wasOne = this.#routes.length === 1;
    [this.#routes, this.#parting] = [Games ?? [], Parting];
    element("replay").hidden = !Games;
    boards.replaceChildren(...this.#routes.map(({ Title }) =>
      make("figure", {}, make("figcaption", {}, Title), document.createElementNS("http://www.w3.org/2000/svg", "svg"))));
    if (!Games) return;

    const another = !edited || Size !== this.#view.size;
    if (another) this.#chosen = null;
    slider.max = String(Math.max(...Games.map(({ Cells }) => Cells.length - 1)));
    if (atEnd) slider.value = slider.max;
    if (another || (!wasOne && Games.length === 1)) this.#overview(Size);
    if (Parting) slider.value = String(Parting);
    this.#draw(another && Parting > 0);
  }

  /**
   * overview shows the apples and the turns as large as it can, at the last second in which the head is among them.
   * @param {number} size
   */
  #overview(size) {
    const [{ Cells, Turns, Apples }] = this.#routes;
    this.#view = new Viewport(size);
    this.#view.fit([...Turns.map(({ Second }) => Cells[Second]), ...Apples.map(({ Row, Col }) => [Row, Col])]);
    slider.value = String(Cells.findLastIndex(([Row, Col]) => this.#view.shows({ Row, Col })));
  }

  /** closeUp zooms in on the place where the two games part, until its cells can be read. */
  closeUp() {
    if (!this.#parting) return;
    const [Row, Col] = this.#routes[0].Cells[this.#parting];
    this.#view.zoom({ Row, Col }, Math.min(this.#view.span, (this.#view.span * cellWidth(this.#pictures[0], this.#view)) / 18));
    this.#draw();
  }

  get #pictures() {
    return /** @type {SVGSVGElement[]} */ ([...boards.querySelectorAll("figure > svg")]);
  }

  /** @param {boolean} follow whether to keep the head in view */
  #draw(follow = false) {
    const view = this.#view, second = slider.valueAsNumber;
    if (this.#routes.length === 0) return;
    element("zoom-in", HTMLButtonElement).disabled = !view.canZoomIn;
    element("zoom-out", HTMLButtonElement).disabled = !view.zoomed;
    const { Frames, Visits } = this.#look(second, this.#chosen);
    if (follow) view.reveal(front(Frames[0]));
    boards.classList.toggle("zoomed", view.zoomed);
    this.#pictures.forEach((svg, i) => {
      const parting = this.#parting && second === this.#parting ? differences(Frames) : [];
      draw(svg, view, { route: this.#routes[i], frame: Frames[i], second, parting, chosen: this.#chosen });
    });
    slider.ariaValueText = Frames[0].Caption;
    element("captions").replaceChildren(...Frames.map(({ Caption }) => make("p", {}, Caption)));
    this.#listVisits(Visits);
  }

  /** @param {Moment["Visits"]} visits */
  #listVisits(visits) {
    const Cell = this.#chosen, list = element("visits"), key = JSON.stringify([Cell, visits]);
    if (list.dataset.shown === key) return; // a screen reader would say it again
    list.dataset.shown = key;
    const focused = [...list.children].findIndex((child) => child === document.activeElement);
    const buttons = Cell ? visits.map(({ Second, Letter }) => button(`${Second} ${Letter}`, () => this.#change({ Cell, Turn: true, TurnSecond: Second }))) : [];
    list.replaceChildren(Cell ? say(visits.length ? "visits" : "cell", `(${Cell.Row},${Cell.Col})`) : "", ...buttons);
    buttons[focused]?.focus();
  }

  /** @param {number} second */
  #seek(second) {
    this.#pause();
    slider.value = String(second);
    this.#draw(true);
  }

  // A game plays at four seconds to the second, or as fast as it must to end in half a minute.
  #play() {
    const last = Number(slider.max), from = slider.valueAsNumber % last, began = performance.now();
    const advance = () => {
      const second = Math.min(last, from + Math.floor(((performance.now() - began) / 1000) * Math.max(4, last / 30)));
      if (second !== slider.valueAsNumber) {
        slider.value = String(second);
        this.#draw(true);
      }
      if (second < last) this.#animation = requestAnimationFrame(advance);
      else this.#pause();
    };
    element("run").textContent = say("pause");
    advance();
  }

  #pause() {
    cancelAnimationFrame(this.#animation);
    this.#animation = 0;
    element("run").textContent = say("play");
  }

  /** @param {number} factor */
  #zoom(factor) {
    const { top, left, span } = this.#view, head = front(this.#look(slider.valueAsNumber, null).Frames[0]);
    const centre = [this.#chosen, head].find((cell) => cell && this.#view.shows(cell));
    this.#view.zoom(centre ?? { Row: top + span / 2, Col: left + span / 2 }, span * factor);
    this.#draw();
  }

  /**
   * edit changes a cell with the tool that is picked, or with the other one.
   * @param {Point} Cell
   * @param {boolean} other
   */
  #edit(Cell, other) {
    this.#change(element("turn-tool", HTMLInputElement).checked !== other ? { Cell, Turn: true } : { Cell, Apple: true });
  }

  /**
   * grab follows a press to its end. If the pointer moves, it drags the view, and otherwise it is a click.
   * @param {PointerEvent} down
   */
  #grab(down) {
    const svg = this.#pictures.find((picture) => down.composedPath().includes(picture));
    if (!svg || down.button !== 0 || !down.isPrimary) return;
    const view = this.#view, { top, left } = view, width = cellWidth(svg, view), cell = cellAt(svg, view, down);
    let dragged = false;
    svg.setPointerCapture(down.pointerId);
    svg.onpointermove = (move) => {
      const [across, along] = [move.clientX - down.clientX, move.clientY - down.clientY];
      dragged ||= Math.hypot(across, along) > 8;
      if (!dragged) return;
      view.moveTo(top - along / width, left - across / width);
      this.#draw();
    };
    svg.onpointerup = svg.onpointercancel = (up) => {
      svg.onpointermove = svg.onpointerup = svg.onpointercancel = null;
      const onBoard = view.shows(cell) && Math.min(cell.Row, cell.Col) >= 1 && Math.max(cell.Row, cell.Col) <= view.size;
      if (up.type === "pointercancel" || dragged || !onBoard) return;
      boards.focus({ preventScroll: true });
      this.#edit((this.#chosen = cell), up.shiftKey);
    };
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { Row, Col } = this.#chosen ?? { Row: Math.max(1, this.#view.top), Col: Math.max(1, this.#view.left) };
    const [down, across] = arrows[event.code] ?? [0, 0], within = (/** @type {number} */ i) => Math.max(1, Math.min(this.#view.size, i));
    const Cell = { Row: within(Row + down), Col: within(Col + across) };
    /** @type {Record<string, (() => void) | undefined>} */
    const acts = {
      Enter: () => this.#edit(Cell, event.shiftKey),
      Space: () => this.#edit(Cell, event.shiftKey),
      KeyA: () => this.#change({ Cell, Apple: true }),
      KeyT: () => this.#change({ Cell, Turn: true }),
    };
    const act = arrows[event.code] ? () => this.#draw() : acts[event.code];
    if (!act) return;
    event.preventDefault();
    this.#view.reveal((this.#chosen = Cell));
    act();
  }
}

/**
 * differences returns the cells that only one of two snakes lies on, and those that either dies on.
 * @param {Frame[]} frames
 */
function differences(frames) {
  const name = (/** @type {Point} */ { Row, Col }) => `${Row} ${Col}`;
  const bodies = frames.map(({ Body }) => new Set(Body.map(name)));
  return frames.flatMap(({ Body, Fatal }, i) => [...Body.filter((cell) => !bodies[1 - i].has(name(cell))), ...(Fatal ? [Fatal] : [])]);
}
