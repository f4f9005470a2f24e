// The first page. It keeps the text of the game and nothing else of it: the Go module plays, changes and draws.
import { start } from "./module.js";
import { button, element, loading, make, say } from "./page.js";

const korean = document.documentElement.lang === "ko";
const earlier = []; // the inputs that Undo goes back to
let view = null; // of the last game that could be read
let cell = { Row: 0, Col: 0 }; // the chosen one
let replayDue;

const ask = (serve, request) => JSON.parse(serve(JSON.stringify({ Korean: korean, ...request })));

// play shows a game, or the present one with a change. A text that is being typed stays as it is.
function play(request, { typed = false, undoing = false } = {}) {
  const printed = element("printed").value.trim();
  const next = ask(showBoard, { Text: view?.Input, Cell: cell, Printed: /^-?\d{1,9}$/.test(printed) ? Number(printed) : null, ...request });
  element("message").textContent = next.Error || [...(next.Notices ?? []), ...(next.OffRoute ? [say("offRoute")] : [])].join("\n");
  element("message").classList.toggle("error", next.Error !== "");
  element("lab").classList.toggle("unread", next.Error !== "");
  if (next.Error) return void (element("answer").textContent = "–");

  const changed = next.Input !== view?.Input;
  if (changed && view && !undoing) earlier.push(view.Input);
  view = next;
  if (!typed) element("input").value = view.Input;
  element("undo").disabled = earlier.length === 0;
  element("answer").textContent = view.Answer;
  if (changed) draw();
  showCell();
  showMisreadings();
  remember();
}

function draw() {
  element("picture").innerHTML = view.Picture;
  element("picture").ariaLabel = view.Summary;
  // The replay follows in the next frame, so that the answer does not wait for it.
  cancelAnimationFrame(replayDue);
  replayDue = requestAnimationFrame(() => setTimeout(showReplay));
}

function showReplay() {
  const { Page, Error } = ask(replayBoard, { Text: view.Input });
  element("no-replay").textContent = Error;
  // A new frame, where a new srcdoc would add a step to the browser's history.
  const frame = element("replay").cloneNode();
  element("replay").replaceWith(Object.assign(frame, { srcdoc: Page, hidden: Error !== "" }));
  frame.onload = () => new ResizeObserver(() => (frame.style.minHeight = frame.contentDocument?.body.offsetHeight + "px")).observe(frame.contentDocument.body);
}

const cells = () => element("picture").querySelector(".cells");
const onBoard = ({ Row, Col }) => Math.min(Row, Col) >= 1 && Math.max(Row, Col) <= view.Size;

function showCell() {
  element("cursor")?.remove();
  element("visits").replaceChildren();
  if (!onBoard(cell) || !cells()) return;
  cells().insertAdjacentHTML("beforeend", `<rect id="cursor" x="${cell.Col - 1.5}" y="${cell.Row - 1.5}" width="1" height="1"/>`);
  const visits = (view.Visits ?? []).map((v) => button(`${v.Second} ${v.Letter}`, () => play({ Turn: true, Second: v.Second })));
  element("visits").append(say(visits.length ? "visits" : "cell", `(${cell.Row},${cell.Col})`), ...visits);
}

function showMisreadings() {
  const suspects = view.Suspects;
  for (const { Name, Answer } of view.Misreadings) {
    const row = element(Name);
    row.lastElementChild.textContent = Answer || "–";
    row.classList.toggle("differs", Answer !== view.Answer);
    row.classList.toggle("suspect", suspects?.some((set) => set.length === 1 && set[0] === Name) ?? false);
  }
  const names = suspects?.map((set) => set.join(" + ")).join(", ");
  element("suspects").textContent = !suspects ? "" : suspects.length === 0 ? say("noSuspect") : names ? say("suspects", names) : say("right");
}

// The address is the input with commas for its spaces, which the reader takes as it is.
function remember() {
  const address = "#game=" + view.Input.trim().replace(/\s+/g, ",");
  if (location.hash !== address) history.replaceState(null, "", address);
  element("language").hash = address;
}

function openAddress() {
  if (location.hash === "") return play({ Sample: 1 });
  const address = new URLSearchParams(location.hash.slice(1));
  element("input").value = address.get("game") ?? location.hash.slice(1);
  play({ Text: element("input").value }, { typed: true });
  if (!element("lab").classList.contains("unread")) element("input").value = view.Input;
}

function undo() {
  if (earlier.length > 0) play({ Text: earlier.pop() }, { undoing: true });
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    element("message").textContent = say("copied");
  } catch {
    element("message").textContent = say("notCopied");
    element("input").select();
  }
}

const change = (other) => play(element("turn-tool").checked !== other ? { Turn: true } : { Apple: true });

function click(event) {
  if (!cells()) return;
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(cells().getScreenCTM().inverse());
  const clicked = { Row: Math.round(y) + 1, Col: Math.round(x) + 1 };
  if (!onBoard(clicked)) return;
  event.preventDefault();
  cell = clicked;
  change(event.shiftKey || event.type === "contextmenu");
}

const arrows = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

function press(event) {
  if (!view || event.ctrlKey || event.metaKey || event.altKey) return;
  const within = (i) => Math.max(1, Math.min(view.Size, i));
  const [down, across] = arrows[event.key] ?? [0, 0];
  const act = { Enter: () => change(event.shiftKey), Space: () => change(event.shiftKey), KeyA: () => play({ Apple: true }), KeyT: () => play({ Turn: true }) }[event.code];
  if (!act && !arrows[event.key]) return;
  event.preventDefault();
  cell = { Row: within(cell.Row + down), Col: within(cell.Col + across) };
  act ? act() : play({});
  element("cursor")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

try {
  await start("board", (bytes) => (element("message").textContent = loading(bytes)));
} catch (error) {
  element("message").textContent = say("notLoaded", error.message);
  throw error;
}
Object.assign(element("picture"), { onclick: click, oncontextmenu: click, onkeydown: press });
element("input").oninput = () => play({ Text: element("input").value }, { typed: true });
element("printed").oninput = () => view && !element("lab").classList.contains("unread") && play({}, { typed: true });
element("zoom").oninput = () => element("picture").style.setProperty("--zoom", element("zoom").value);
element("undo").onclick = undo;
element("copy").onclick = () => copy(element("input").value);
element("share").onclick = () => copy(location.href);
for (const sample of document.querySelectorAll("[data-sample]")) sample.onclick = () => play({ Sample: Number(sample.dataset.sample) });
onhashchange = openAddress;
onkeydown = (event) => {
  if (event.code === "KeyZ" && (event.ctrlKey || event.metaKey) && !event.target.matches("textarea, #printed")) undo();
};
element("lab").inert = false;
openAddress();
