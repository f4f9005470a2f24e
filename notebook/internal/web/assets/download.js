// Gives the reader the page's cells as a Jupyter notebook that "snakelab notebook run" gets to the end of.
import { element, make } from "./page.js";

/**
 * @typedef {import("./cell.js").Cell} Cell
 * @typedef {{cell_type: string, id?: string, metadata: {tags?: string[]}}} JupyterCell
 */

/**
 * A cell that was stopped is marked to be skipped. A run ends at a failure unless the cell is marked for
 * that too, and any cell can fail once something above it has changed, so all from there on are marked.
 * @param {string} file
 * @param {Cell[]} cells
 * @param {Cell | null} running which may never end
 */
export function download(file, cells, running) {
  /** @type {{cells: JupyterCell[]}} */
  const notebook = JSON.parse(element("notebook").textContent);
  const stored = notebook.cells.filter((cell) => cell.cell_type === "code");
  let originals = 0, changed = false, place = 0;
  cells.forEach((cell, i) => {
    /** @type {JupyterCell} */
    const written = cell.original === null ? { cell_type: "code", id: "added-" + cell.id, metadata: {} } : stored[originals++];
    if (cell.original === null) {
      const opensSection = cell.heading !== cells[i - 1]?.heading && originals < stored.length;
      notebook.cells.splice(opensSection ? notebook.cells.indexOf(stored[originals]) : place, 0, written);
    }
    place = notebook.cells.indexOf(written) + 1;

    const endless = cell.stopped || (cell === running && !cell.editedSinceRun && (changed || cell.edited));
    changed ||= cell.edited || endless;
    if (cell.edited || endless) Object.assign(written, { source: cell.editor.text, outputs: [], execution_count: null });
    if (changed) written.metadata.tags = [...new Set(written.metadata.tags).add(endless ? "skip-execution" : "raises-exception")];
  });
  const address = URL.createObjectURL(new Blob([JSON.stringify(notebook, null, 1) + "\n"], { type: "application/x-ipynb+json" }));
  make("a", { href: address, download: file }).click();
}
