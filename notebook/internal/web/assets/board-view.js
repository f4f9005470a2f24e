// Which part of the board is in view. Rows and columns 0 and N+1 are the wall.

/** @typedef {{Row: number, Col: number}} Point */

/** The fewest cells that the view spans. */
const closest = 8;

export class Viewport {
  top = 0;
  left = 0;

  /** @param {number} size the board's N; all of it is in view at first */
  constructor(size) {
    this.size = size;
    this.span = size + 2;
  }

  get zoomed() {
    return this.span < this.size + 2;
  }

  get canZoomIn() {
    return this.span > closest;
  }

  /** @param {Point} cell */
  shows({ Row, Col }) {
    return Math.min(Row - this.top, Col - this.left) >= 0 && Math.max(Row - this.top, Col - this.left) < this.span;
  }

  /**
   * moveTo puts the view's corner on a cell, or as near as the walls allow.
   * @param {number} top
   * @param {number} left
   */
  moveTo(top, left) {
    const within = (/** @type {number} */ i) => Math.max(0, Math.min(this.size + 2 - this.span, Math.round(i)));
    [this.top, this.left] = [within(top), within(left)];
  }

  /**
   * @param {Point} centre
   * @param {number} span
   */
  zoom({ Row, Col }, span) {
    this.span = Math.min(this.size + 2, Math.max(closest, Math.round(span)));
    this.moveTo(Row - (this.span - 1) / 2, Col - (this.span - 1) / 2);
  }

  /** @param {Point} cell */
  reveal(cell) {
    if (!this.shows(cell)) this.zoom(cell, this.span);
  }

  /**
   * fit zooms in on the corner that holds all the cells, if the board is too large to read whole.
   * @param {number[][]} cells
   */
  fit(cells) {
    const farthest = cells.reduce((most, [row, col]) => Math.max(most, row, col), 0);
    if (this.size > 20) this.zoom({ Row: 0, Col: 0 }, Math.max(16, farthest + 2));
  }
}
