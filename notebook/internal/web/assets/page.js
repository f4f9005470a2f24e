// What every page needs.

/**
 * element returns the page's element with an id, which the page is known to have.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind] its class, where the caller needs more than an HTMLElement
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`the page lacks #${id}`);
  return /** @type {T} */ (found);
}

/** @type {Record<string, string>} */
const words = JSON.parse(element("words").textContent);

/**
 * say returns a phrase in the page's language, with a value for each %v or %[n]v.
 * @param {string} key
 * @param {...(string | number)} values
 */
export function say(key, ...values) {
  let used = 0;
  return words[key].replace(/%(?:\[(\d)\])?v/g, (_, place) => {
    used = place ? Number(place) : used + 1;
    return String(values[used - 1]);
  });
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
export const button = (label, onclick) => make("button", { type: "button", onclick }, label);

/**
 * loading says how far the page's module has come.
 * @param {number} bytes
 */
export const loading = (bytes) => say("loading", (bytes / 1e6).toFixed(1), (Number(element("words").dataset.bytes) / 1e6).toFixed(1));
