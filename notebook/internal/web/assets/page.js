// What both kinds of page need.
export const element = (id) => document.getElementById(id);

const words = JSON.parse(element("words").textContent);

// say returns a phrase in the page's language, with a value for each %s.
export const say = (key, ...values) => words[key].replaceAll("%s", () => values.shift());

export function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (label, onclick) => make("button", { type: "button", onclick }, label);

// loading says how far a module has come.
export const loading = (bytes) => say("loading", (bytes / 1e6).toFixed(1), (element("words").dataset.bytes / 1e6).toFixed(1));
