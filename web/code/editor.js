// The editor. The lesson holds the program; this shows it, and reports each edit.

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  indentWithTab,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { discard } from "../keeping.js";
import { lesson, update } from "../state.js";
import { say } from "./course.js";

const MUCH = 200; // characters

const view = new EditorView();
const shown = { code: "", lang: "" };

/** @param {() => void} check what Ctrl+Enter does */
export function editor(check) {
  if (shown.code !== lesson.code || shown.lang !== lesson.lang) {
    Object.assign(shown, { code: lesson.code, lang: lesson.lang });
    view.setState(EditorState.create({ doc: lesson.code, extensions: extensions(check) }));
  }
  return view.dom;
}

/** @param {() => void} check */
function extensions(check) {
  function run() {
    check();
    return true;
  }
  return [
    pythonLanguage,
    syntaxHighlighting(classHighlighter),
    lineNumbers(),
    EditorView.lineWrapping,
    highlightActiveLine(),
    history(),
    bracketMatching(),
    indentOnInput(),
    indentUnit.of("    "),
    placeholder(say("placeholder")),
    keymap.of([{ key: "Mod-Enter", run }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
    EditorView.contentAttributes.of({ id: "program", "aria-label": say("editor"), tabindex: "0" }),
    EditorView.updateListener.of(edited),
  ];
}

/** @param {import("@codemirror/view").ViewUpdate} edit */
function edited({ docChanged, changes, state }) {
  if (!docChanged) return;
  let removed = 0;
  changes.iterChangedRanges((from, to) => {
    removed += to - from;
  });
  // A program that is mostly deleted or pasted over stays as a draft.
  const isReplaced = removed > Math.max(MUCH, lesson.code.length / 2);
  shown.code = state.doc.toString();
  // The functions that were selected belong to the old program.
  if (isReplaced) discard({ code: shown.code, functions: [] });
  else update({ code: shown.code });
}

/** @param {number} number */
export function goToLine(number) {
  const { doc } = view.state;
  const line = doc.line(Math.min(Math.max(number, 1), doc.lines));
  view.dispatch({
    selection: { anchor: line.to },
    effects: EditorView.scrollIntoView(line.from, { y: "center" }),
  });
  view.focus();
}

/** @param {boolean} more a phone's keyboard has no Tab */
export function indent(more) {
  (more ? indentMore : indentLess)(view);
  view.focus();
}
