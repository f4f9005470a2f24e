// A code editor. This is the only script that knows CodeMirror, and the only one that is bundled.
import { acceptCompletion, autocompletion, completionStatus, moveCompletionSelection, selectedCompletion, startCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { goLanguage } from "@codemirror/lang-go";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Compartment, EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, tooltips } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { say } from "./page.js";

const languages = {
  go: [goLanguage, indentUnit.of("\t")],
  python: [pythonLanguage, indentUnit.of("    ")],
  javascript: [javascriptLanguage, indentUnit.of("  ")],
};

/**
 * @typedef {keyof typeof languages} Language
 * @typedef {{label: string, detail: string}} Match
 * @typedef {(before: string) => Promise<{word: string, matches: Match[]} | null>} Completer
 *   is given the text before the cursor, and returns what could replace the word that ends it
 *
 * @typedef {object} Options
 * @property {string} text
 * @property {Language} language
 * @property {string} label for a screen reader
 * @property {() => void} [onChange] called when the reader changes the text
 * @property {() => void} [onRun] called for Shift-Enter and Ctrl-Enter
 * @property {Completer} [complete]
 */

// The classes are those of an exported notebook, so the colours follow the page's theme.
const colours = HighlightStyle.define([
  { tag: tags.keyword, class: "keyword" },
  { tag: [tags.string, tags.character], class: "string" },
  { tag: tags.number, class: "number" },
  { tag: tags.comment, class: "comment" },
]);

/** @type {import("@codemirror/state").StateEffectType<number>} */
const markLine = StateEffect.define();

// An error's line stays marked until the text changes.
const errorLine = StateField.define({
  create: () => Decoration.none,
  update(marked, { effects, docChanged, newDoc }) {
    const line = effects.find((effect) => effect.is(markLine))?.value;
    if (line === undefined) return docChanged ? Decoration.none : marked;
    if (line < 1 || line > newDoc.lines) return Decoration.none;
    return Decoration.set(Decoration.line({ class: "error-line" }).range(newDoc.line(line).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * Tab takes the completion on offer, asks for one after a word, and indents elsewhere.
 * @param {EditorView} view
 */
function tab(view) {
  const { state } = view, { empty, head } = state.selection.main;
  if (completionStatus(state) === "active") {
    if (!selectedCompletion(state)) moveCompletionSelection(true)(view);
    return acceptCompletion(view) || true;
  }
  const afterWord = empty && /[\p{L}\p{N}_.]/u.test(state.sliceDoc(Math.max(0, head - 1), head));
  return (afterWord && startCompletion(view)) || indentMore(view);
}

// After Escape, Tab is the browser's, so the keyboard can always get out. CodeMirror
// would do that only if Escape had no list of matches to close, and no selection to drop.
const wayOut = EditorView.domEventObservers({
  keydown(event, view) {
    if (event.key === "Escape") view.setTabFocusMode(10_000); // ms, or until another key
  },
});

/** @param {Completer} complete */
function completion(complete) {
  return autocompletion({
    icons: false,
    interactionDelay: 0,
    selectOnOpen: false, // so that Enter starts a line unless the reader has picked a match
    override: [async (context) => {
      if (!context.explicit && !context.matchBefore(/[\p{L}_.]$/u)) return null;
      const found = await complete(context.state.sliceDoc(0, context.pos));
      return found && { from: context.pos - found.word.length, options: found.matches, validFor: /^[\p{L}\p{N}_]*$/u };
    }],
  });
}

export class Editor {
  #view;
  #language = new Compartment();

  /**
   * @param {HTMLElement} parent
   * @param {Options} options
   */
  constructor(parent, { text, language, label, onChange, onRun, complete }) {
    const run = () => {
      onRun?.();
      return onRun !== undefined;
    };
    parent.classList.add("editor");
    this.#view = new EditorView({
      parent,
      doc: text,
      extensions: [
        this.#language.of(languages[language]),
        keymap.of([{ key: "Shift-Enter", run }, { key: "Mod-Enter", run }, { key: "Tab", run: tab, shift: indentLess }, ...defaultKeymap, ...historyKeymap]),
        history(),
        lineNumbers(),
        indentOnInput(),
        bracketMatching(),
        syntaxHighlighting(colours),
        errorLine,
        wayOut,
        complete ? [completion(complete), tooltips({ parent: document.body })] : [],
        EditorState.phrases.of({ Completions: say("completions") }),
        EditorView.editorAttributes.compute(["doc"], ({ doc }) => ({ style: `--lines: ${doc.lines}` })),
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.updateListener.of(({ transactions }) => {
          if (transactions.some((change) => change.docChanged && !change.annotation(Transaction.remote))) onChange?.();
        }),
      ],
    });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** Setting the text does not call onChange. The reader can undo it. */
  set text(text) {
    if (text === this.text) return;
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: text }, annotations: Transaction.remote.of(true) });
  }

  /** @param {Language} language */
  setLanguage(language) {
    this.#view.dispatch({ effects: this.#language.reconfigure(languages[language]) });
  }

  /** @param {number} line counted from 1; 0 clears the mark */
  markLine(line) {
    this.#view.dispatch({ effects: markLine.of(line) });
  }

  /** @param {number} line is scrolled to, if the text has it */
  reveal(line) {
    const { doc } = this.#view.state;
    if (line >= 1 && line <= doc.lines) this.#view.dispatch({ effects: EditorView.scrollIntoView(doc.line(line).from, { yMargin: 60 }) });
  }

  focus() {
    this.#view.focus();
  }
}
