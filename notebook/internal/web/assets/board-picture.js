// Draws one game after one second, as SVG. All that goes into the markup is numbers, and the letters L and D.

/**
 * @typedef {import("./board-view.js").Point} Point
 * @typedef {import("./board-view.js").Viewport} Viewport
 * @typedef {{Second: number, Letter: string}} Turn
 * @typedef {{Title: string, Cells: number[][], Turns: Turn[], Apples: Point[]}} Route
 * @typedef {{Body: Point[], Apples: Point[], Heading: number, Fatal: Point | null, Caption: string}} Frame
 *
 * @typedef {object} Scene
 * @property {Route} route
 * @property {Frame} frame
 * @property {number} second
 * @property {Point[]} parting the cells in which it differs from the game beside it
 * @property {Point | null} chosen
 */

/** The pixels that the numbers of rows and columns take. */
const margin = 24;

/** A cell narrower than this many pixels has no room for letters and leaves. */
const detailed = 17;

/**
 * @param {SVGSVGElement} svg
 * @param {Viewport} view
 */
export const cellWidth = (svg, view) => (svg.getBoundingClientRect().width - margin) / view.span;

/**
 * cellAt returns the cell under a pointer, which may be in the wall or out of view.
 * @param {SVGSVGElement} svg
 * @param {Viewport} view
 * @param {MouseEvent} event
 */
export function cellAt(svg, view, { clientX, clientY }) {
  const { x, y } = svg.getBoundingClientRect(), width = cellWidth(svg, view);
  return { Row: view.top + Math.floor((clientY - y - margin) / width), Col: view.left + Math.floor((clientX - x - margin) / width) };
}

/**
 * @param {SVGSVGElement} svg
 * @param {Viewport} view
 * @param {Scene} scene
 */
export function draw(svg, view, { route, frame, second, parting, chosen }) {
  const width = cellWidth(svg, view), side = width * view.span, pixel = 1 / width;
  const walked = Math.min(second, route.Cells.length - 1);
  const left = new Set(frame.Apples.map(({ Row, Col }) => `${Row} ${Col}`));
  // Inside the inner svg the unit is the cell, and cell (row, col) is centred on (col, row).
  svg.innerHTML = `${numbers(view, width)}
    <svg x="${margin}" y="${margin}" width="${side}" height="${side}" viewBox="${view.left - 0.5} ${view.top - 0.5} ${view.span} ${view.span}"><g class="cells">
    <rect class="wall" x="-.5" y="-.5" width="${view.size + 2}" height="${view.size + 2}" rx="${6 * pixel}"/>
    <rect class="floor" x=".5" y=".5" width="${view.size}" height="${view.size}"/>
    ${parting.map((cell) => square("parting", cell, 0)).join("")}
    ${width >= 7 ? grid(view, pixel) : ""}
    <path class="route ahead" stroke-width="${Math.max(0.06, 1.25 * pixel)}" d="${line(route.Cells.slice(walked))}"/>
    <path class="route" stroke-width="${Math.max(0.11, 1.5 * pixel)}" d="${line(route.Cells.slice(0, walked + 1))}"/>
    ${frame.Apples.filter((cell) => view.shows(cell)).map((cell) => apple(cell, width)).join("")}
    ${snake(frame, pixel)}
    ${route.Apples.filter((cell) => view.shows(cell) && !left.has(`${cell.Row} ${cell.Col}`)).map((cell) => eaten(cell, pixel)).join("")}
    ${frame.Fatal ? cross(frame.Fatal, pixel) : ""}
    ${chosen ? square("cursor", chosen, 2 * pixel) : ""}
    </g></svg>${width >= detailed ? letters(route, view, width) : ""}`;
}

/**
 * numbers labels as many rows and columns as have room: each, or each second, fifth, tenth and so on.
 * @param {Viewport} view
 * @param {number} width
 */
function numbers(view, width) {
  const least = (8 * String(view.size).length + 5) / width, power = 10 ** Math.floor(Math.log10(Math.max(1, least)));
  const stride = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  let markup = "";
  for (const [first, isRow] of /** @type {const} */ ([[view.top, true], [view.left, false]])) {
    for (let i = Math.ceil(Math.max(1, first) / stride) * stride; i < first + view.span && i <= view.size; i += stride) {
      const along = margin + (i - first + 0.5) * width;
      markup += isRow ? `<text class="row" x="${margin / 2}" y="${along}">${i}</text>` : `<text class="column" x="${along}" y="${margin - 9}">${i}</text>`;
    }
  }
  return markup;
}

/**
 * @param {Viewport} view
 * @param {number} pixel
 */
function grid({ top, left, span, size }, pixel) {
  let d = "";
  for (let row = Math.max(1, top); row < Math.min(size, top + span); row++) d += `M.5 ${row + 0.5}h${size}`;
  for (let col = Math.max(1, left); col < Math.min(size, left + span); col++) d += `M${col + 0.5} .5v${size}`;
  return `<path class="grid" stroke-width="${pixel}" d="${d}"/>`;
}

/**
 * line joins the cells, naming only its ends and corners.
 * @param {number[][]} cells
 */
function line(cells) {
  const corners = cells.filter((_, i) => cells[i - 1]?.[0] !== cells[i + 1]?.[0] && cells[i - 1]?.[1] !== cells[i + 1]?.[1] || cells.length === 1);
  return "M" + corners.map(([row, col]) => `${col} ${row}`).join("L") + "h0";
}

/**
 * @param {string} kind
 * @param {Point} cell
 * @param {number} stroke
 */
const square = (kind, { Row, Col }, stroke) => `<rect class="${kind}" x="${Col - 0.5}" y="${Row - 0.5}" width="1" height="1" stroke-width="${stroke}"/>`;

/**
 * @param {Point} cell
 * @param {number} width
 */
function apple({ Row, Col }, width) {
  const leaf = width >= detailed ? `<path class="leaf" d="M${Col} ${Row - 0.22}q0-.18.2-.18q0 .18-.2.18z"/>` : "";
  return `<circle class="apple" cx="${Col}" cy="${Row + 0.03}" r="${Math.max(0.27, 2.2 / width)}"/>${leaf}`;
}

/**
 * @param {Point} cell
 * @param {number} pixel
 */
const eaten = ({ Row, Col }, pixel) => `<circle class="eaten" cx="${Col}" cy="${Row}" r="${Math.max(0.12, 1.5 * pixel)}" stroke-width="${Math.max(0.04, pixel)}"/>`;

/**
 * @param {Frame} frame
 * @param {number} pixel
 */
function snake({ Body, Heading }, pixel) {
  const { Row, Col } = Body[Body.length - 1];
  return `<path class="body" stroke-width="${Math.max(0.56, 3 * pixel)}" d="${line(Body.map((cell) => [cell.Row, cell.Col]))}"/>
    <g transform="translate(${Col} ${Row})rotate(${90 * Heading})scale(${Math.max(1, 14 * pixel)})">
    <circle class="head" r=".37"/><path class="eyes" stroke-width=".13" d="M.19-.14h0m0 .28h0"/></g>`;
}

/**
 * @param {Point} cell
 * @param {number} pixel
 */
const cross = ({ Row, Col }, pixel) => `<g transform="translate(${Col} ${Row})scale(${Math.max(0.27, 6 * pixel)})">
    <circle class="fatal" r="1"/><path class="cross" stroke-width=".25" d="M-.38-.38l.76.76m0-.76l-.76.76"/></g>`;

/**
 * letters writes in a corner of each cell the letters of the turns that are made in it.
 * @param {Route} route
 * @param {Viewport} view
 * @param {number} width
 */
function letters({ Cells, Turns }, view, width) {
  /** @type {Map<string, Set<string>>} */
  const places = new Map();
  for (const { Second, Letter } of Turns) {
    const [Row, Col] = Cells[Second];
    const place = `x="${margin + (Col - view.left + 0.84) * width}" y="${margin + (Row - view.top + 0.18) * width}"`;
    if (view.shows({ Row, Col })) places.set(place, (places.get(place) ?? new Set()).add(Letter));
  }
  const size = Math.min(14, Math.max(9, 0.36 * width));
  return [...places].map(([place, made]) => `<text class="letter" ${place} style="font-size:${size}px">${[...made].join("")}</text>`).join("");
}
