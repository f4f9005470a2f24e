// "Check my solution". The judge's module asks for one run after another, and this passes each to a runner.
import { Runner, Thread } from "./check-runner.js";
import { Editor } from "./editor.js";
import { element, make, say } from "./page.js";

/**
 * @typedef {import("./editor.js").Language} Language
 * @typedef {{verdict: string, input: string | null, got: string | null, diagnosis: string[], stderr: string}} Report
 * @typedef {{html: string, report: Report}} Result the HTML is escaped
 */

/** Each language's name, its file's, and what its programs have and those further down do not. */
const languages = {
  go: { name: "Go", file: "solution.go", sign: /^\s*package main\b/m },
  javascript: { name: "JavaScript", file: "solution.js", sign: /\brequire\s*\(|\bconsole\.log\b/ },
  python: { name: "Python", file: "solution.py", sign: /\binput\(\)|\bsys\.stdin\b|\bopen\(0\)/ },
};
const otherLanguage = /^\s*#include\s*[<"]|\bvoid\s+main\s*\(|\b(fn|fun) main\s*\(/m;

const storageKey = "snakelab solution " + new URL(".", location.href).pathname;
const status = element("status"), result = element("result-of-check");
const choices = [...element("languages").querySelectorAll("input")];
const chosen = () => /** @type {Language} */ (choices.find((choice) => choice.checked)?.value);

/** @type {Partial<Record<Language, Runner>>} each stays loaded for the next check */
const runners = {};
/** @type {Thread | undefined} */
let judge;
/** @type {(() => void) | undefined} set while a check runs */
let stop;
let checked = "";

const editor = new Editor(element("solution"), { text: "", language: chosen(), label: say("solution"), onChange: changed, onRun: check });

/** @param {Language} language */
function choose(language) {
  for (const choice of choices) choice.checked = choice.value === language;
  editor.setLanguage(language);
}

const submission = () => JSON.stringify({ language: chosen(), text: editor.text });

function changed() {
  const stale = submission() !== checked;
  result.classList.toggle("stale", stale);
  element("changed").hidden = !stale;
  try {
    sessionStorage[storageKey] = submission();
  } catch {
    // The browser allows no storage, so a reload starts empty.
  }
}

// A paste, and never a keystroke, may switch the language.
element("solution").addEventListener("paste", (event) => {
  const pasted = event.clipboardData?.getData("text") ?? "";
  const found = Object.entries(languages).find(([, { sign }]) => sign.test(pasted));
  if (found) choose(/** @type {Language} */ (found[0]));
  changed();
});

/**
 * @param {string} name
 * @returns {(bytes: number) => void}
 */
const loading = (name) => (bytes) => (status.textContent = say("loadingPart", name) + (bytes ? ` ${(bytes / 1e6).toFixed(1)} MB` : ""));

/**
 * noVerdict tells which limit of the page a run has met.
 * @param {string} name of the solution's file
 * @param {import("./check-worker.js").Job} job
 * @param {import("./check-worker.js").Outcome} outcome
 * @returns {Result}
 */
function noVerdict(name, { Stdin, Limit }, { Cause, Stderr = "" }) {
  const input = Cause ? Stdin : null;
  const told = make("div", {},
    make("h3", {}, say(Cause === "slow" ? "slowTitle" : "noVerdict")),
    make("p", {}, say(Cause ?? "lacking", Math.round(Limit / 1e9))),
    make("pre", {}, input ?? Stderr),
    make("p", {}, say("useCommand")),
    make("pre", {}, "snakelab check " + name));
  return { html: told.outerHTML, report: { verdict: "none", input, got: null, diagnosis: [], stderr: Stderr } };
}

/**
 * judgeWith serves the judge until it has a report. An undecided run ends the check, and only a failure before it then counts.
 * @param {Runner} runner
 * @param {{Name: string, Text: string, Korean: boolean}} file
 * @returns {Promise<Result>}
 */
async function judgeWith(runner, file) {
  const loaded = judge ? undefined : (judge = new Thread("check-judge.js")).ready(() => {}), thread = judge;
  const [, Slowdown] = await Promise.all([loaded, runner.prepare()]);
  thread.send({ Kind: "check", Slowdown, ...file });
  /** @type {Result | undefined} */
  let undecided;
  for (;;) {
    const { Kind, Text, Solution, Report } = await thread.next();
    switch (Kind) {
      case "solve": {
        const Solved = await runner.run(Solution);
        if (Solved.End === "undecided") undecided ??= noVerdict(file.Name, Solution, Solved);
        thread.send({ Kind: "solved", Solved });
        break;
      }
      case "progress":
        status.textContent = Text;
        break;
      case "checked": {
        const report = JSON.parse(Report);
        return undecided && report.verdict === "pass" ? undecided : { html: Text, report };
      }
      default:
        if (undecided && Kind === "dead") return undecided; // the judge had no game to report on
        throw new Error(Text);
    }
  }
}

async function check() {
  if (stop) return;
  const language = chosen(), { name, file, sign } = languages[language], Source = editor.text, asked = submission();
  result.hidden = true;
  editor.markLine(0);
  if (Source.trim() === "") return void (status.textContent = say("empty"));
  if (otherLanguage.test(Source) && !sign.test(Source)) return void (status.textContent = say("unsupported"));

  const runner = (runners[language] ??= new Runner(language, loading(name)));
  let stopped = false;
  const dropWorkers = () => {
    runner.stop();
    judge?.end();
    judge = undefined;
  };
  setStop(() => ((stopped = true), dropWorkers()));
  try {
    const { html, report } = await judgeWith(runner, { Name: file, Text: Source, Korean: document.documentElement.lang === "ko" });
    checked = asked;
    show(html, report, language);
  } catch (error) {
    dropWorkers();
    status.textContent = stopped ? say("stopped") : say("notLoaded", error instanceof Error ? error.message : String(error));
  }
  setStop(undefined);
}

/** @param {typeof stop} how */
function setStop(how) {
  stop = how;
  element("check", HTMLButtonElement).disabled = how !== undefined;
  element("stop", HTMLButtonElement).disabled = how === undefined;
}

/**
 * @param {string} html which the judge has escaped
 * @param {Report} report
 * @param {Language} language
 */
function show(html, report, language) {
  element("report").innerHTML = html;
  result.dataset.verdict = report.verdict;
  result.hidden = false;
  status.textContent = element("report").querySelector("h3")?.textContent ?? "";
  changed();

  const link = element("on-board", HTMLAnchorElement);
  link.hidden = report.input === null;
  link.hash = "game=" + report.input?.trim().replace(/\s+/g, ",");
  if (/^\d+$/.test(report.got ?? "")) link.hash += "&printed=" + report.got;
  if (report.diagnosis.length > 0) link.hash += "&rule=" + report.diagnosis;

  // Python names the innermost call last, and the others name it first.
  const lines = [...report.stderr.matchAll(/solution\.\w+(?::|", line )(\d+)/g)];
  const line = submission() === checked ? Number(lines.at(language === "python" ? -1 : 0)?.[1] ?? 0) : 0;
  editor.markLine(line);
  editor.reveal(line);
  result.scrollIntoView({ block: "nearest" });
}

try {
  const { language, text } = JSON.parse(sessionStorage[storageKey]);
  editor.text = text;
  choose(language);
} catch {
  // Nothing is stored yet, or the browser allows no storage.
}
for (const choice of choices) choice.onchange = () => (choose(chosen()), changed());
element("check").onclick = check;
element("stop").onclick = () => stop?.();
element("starting").hidden = true;
element("desk").inert = false;
