// A reader's edits: kept in the browser, and downloaded as a Jupyter notebook.
import { element, make } from "./page.js";

const file = element("download").dataset.file;
const key = "snakelab " + new URL(file, location).pathname;

// kept returns each cell's original and present text, in order. A cell of the reader's has no original.
export function kept() {
  try {
    return JSON.parse(localStorage.getItem(key)) ?? [];
  } catch {
    return []; // the browser gives this page no storage
  }
}

// keep reports whether it could.
export function keep(cells) {
  const list = cells.map(({ original, editor }) => ({ original, text: editor.value }));
  try {
    if (list.some(({ original, text }) => original !== text)) localStorage.setItem(key, JSON.stringify(list));
    else localStorage.removeItem(key);
    return true;
  } catch {
    return false;
  }
}

// download puts the cells in place of those of the notebook's .ipynb. One that was edited loses its outputs.
export async function download(cells) {
  const notebook = await (await fetch(file)).json(), rest = [...cells];
  const written = (stored, cell) => {
    const metadata = { ...stored.metadata };
    // "snakelab notebook run" stops at a cell that fails, unless it is marked.
    if (cell.box.classList.contains("failed")) metadata.tags = [...new Set([...(metadata.tags ?? []), "raises-exception"])];
    return { ...stored, metadata, source: cell.editor.value, outputs: [], execution_count: null };
  };
  notebook.cells = notebook.cells.flatMap((stored) => {
    if (stored.cell_type !== "code") return [stored];
    const cell = rest.shift(), group = [cell.editor.value === cell.original ? stored : written(stored, cell)];
    while (rest[0]?.original === null) group.push(written({ cell_type: "code", id: "added-" + rest[0].key }, rest.shift()));
    return group;
  });
  const address = URL.createObjectURL(new Blob([JSON.stringify(notebook, null, 1) + "\n"], { type: "application/x-ipynb+json" }));
  make("a", { href: address, download: file }).click();
}
