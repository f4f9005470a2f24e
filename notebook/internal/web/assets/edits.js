// A reader's edits, as the browser stores them: one list for a notebook, with an entry for each cell in order.
// The unedited cells are in it too, so that the edits can find their cells in another edition of the notebook.

/**
 * Release 2 stored only original and text.
 * @typedef {object} Entry
 * @property {string | null} original the notebook's text, or null for a cell of the reader's
 * @property {string} text
 * @property {string} [id]
 * @property {string} [heading]
 * @property {boolean} [stopped]
 *
 * @typedef {{original: string | null, heading: string}} Place a cell of the present edition
 */

export class Store {
  #key;
  /** @type {string | null} the list as this tab last read or wrote it */
  #seen = null;

  /** @param {string} file the notebook's name, which stays the same if a host drops ".html" from the page's */
  constructor(file) {
    this.#key = "snakelab " + new URL(file, location.href).pathname;
  }

  /** @returns {Entry[] | null} the list, or null if no other tab has changed it */
  news() {
    try {
      const stored = localStorage.getItem(this.#key);
      if (stored === this.#seen) return null;
      this.#seen = stored;
      return [...JSON.parse(stored ?? "[]")];
    } catch {
      return null; // the browser gives this page no storage
    }
  }

  /**
   * write reports whether the browser took the list.
   * @param {Entry[]} entries
   */
  write(entries) {
    const list = entries.some(({ original, text, stopped }) => original !== text || stopped) ? JSON.stringify(entries) : null;
    try {
      if (list) localStorage.setItem(this.#key, list);
      else localStorage.removeItem(this.#key);
    } catch {
      return false;
    }
    this.#seen = list;
    return true;
  }
}

/** @param {string | null} text */
const codeOf = (text) => text?.replace(/\/\/.*|\s/g, "");

/** @type {((entry: Entry, place: Place) => boolean)[]} from the surest sign down */
const sameCell = [
  (entry, place) => entry.original === place.original && entry.heading === place.heading,
  (entry, place) => entry.original === place.original,
  (entry, place) => codeOf(entry.original) === codeOf(place.original),
];

/**
 * match finds the notebook's cells in the present edition. A cell is known by its code, comments aside.
 * One whose code has changed is known by its neighbours, if as many cells stand between them as before.
 * @template {Place} P
 * @param {Entry[]} entries
 * @param {P[]} places
 * @returns {Map<Entry, P>}
 */
export function match(entries, places) {
  const old = entries.filter((entry) => entry.original !== null), free = new Set(places);
  /** @type {Map<Entry, P>} */
  const found = new Map();
  for (const same of sameCell) {
    for (const entry of old.filter((e) => !found.has(e))) {
      const place = [...free].find((p) => same(entry, p));
      if (place && free.delete(place)) found.set(entry, place);
    }
  }

  /** @type {Entry[]} */
  let changed = [];
  let from = 0;
  for (const entry of [...old, null]) {
    const place = entry && found.get(entry);
    if (entry && !place) {
      changed.push(entry);
      continue;
    }
    const to = place ? places.indexOf(place) : places.length, between = places.slice(from, to).filter((p) => free.has(p));
    if (between.length === changed.length) {
      changed.forEach((e, i) => {
        const underAnotherHeading = e.heading !== between[i].heading && document.getElementById(e.heading ?? "");
        if (!underAnotherHeading && free.delete(between[i])) found.set(e, between[i]);
      });
    }
    [changed, from] = [[], to + 1];
  }
  return found;
}
