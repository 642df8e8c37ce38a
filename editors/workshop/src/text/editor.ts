// CodeMirror, kept in step with the open pack. The pack has the undo history, so the editor has none.

import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, RangeSetBuilder, StateEffect, StateField } from "@codemirror/state";
import * as cm from "@codemirror/view";
import { destination } from "../frame/layout";
import { currentProof } from "../pack/checking";
import { difference } from "../pack/files";
import { change, pack, redo, shownFile, undo } from "../pack/open";
import { assistance, diagnostics } from "./assistance";
import { highlighting } from "./highlighting";

const fromThePack = Annotation.define<true>();
const marking = StateEffect.define<{ from: number; to: number }>();

/** The lines that a helper has just written, so that an author sees what each control does. */
const lastWritten = StateField.define({
  create: () => cm.Decoration.none,
  update(marks, transaction) {
    const range = transaction.effects.find((it) => it.is(marking))?.value;
    if (!range) return transaction.docChanged ? cm.Decoration.none : marks;
    const mark = cm.Decoration.mark({ class: "just-written" });
    return cm.Decoration.set(range.from < range.to ? [mark.range(range.from, range.to)] : []);
  },
  provide: (field) => cm.EditorView.decorations.from(field),
});

/** A long line wraps under its own start, since the margin says what a line belongs to. */
const hangingIndents = cm.EditorView.decorations.of((view) => {
  const found = new RangeSetBuilder<cm.Decoration>();
  for (const { from } of view.viewportLineBlocks) {
    const width = Math.min(view.state.doc.lineAt(from).text.search(/[^ ]|$/), 16) + 4;
    const style = `padding-left: calc(${width}ch + 6px); text-indent: -${width}ch`;
    found.add(from, from, cm.Decoration.line({ attributes: { style } }));
  }
  return found.finish();
});

const sendToThePack = cm.EditorView.updateListener.of(({ docChanged, transactions, state }) => {
  if (!docChanged || transactions.some((it) => it.annotation(fromThePack))) return;
  const isAKey = transactions.every(
    (it) => it.isUserEvent("input.type") || it.isUserEvent("delete.backward"),
  );
  const file = shownFile.peek();
  change({ ...pack.peek().files, [file]: state.doc.toString() }, "typing", isAKey ? file : "");
});

const undoFromAMenu = cm.EditorView.domEventHandlers({
  beforeinput({ inputType }) {
    const step = { historyUndo: undo, historyRedo: redo }[inputType];
    step?.();
    return step !== undefined;
  },
});

function stateOf(file: string, doc: string): EditorState {
  return EditorState.create({
    doc,
    extensions: [
      cm.lineNumbers(),
      cm.highlightSpecialChars(),
      cm.EditorView.lineWrapping,
      cm.EditorView.contentAttributes.of({ "aria-label": `The text of ${file}`, tabindex: "0" }),
      cm.tooltips({ position: "fixed" }),
      // Tab is left free to move on to the next control.
      cm.keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...searchKeymap, ...lintKeymap]),
      [highlighting, assistance, hangingIndents, lastWritten, sendToThePack, undoFromAMenu],
    ],
  });
}

export function mountEditor(parent: HTMLElement): void {
  const view = new cm.EditorView({ parent });
  let shown = "";

  function showText(): void {
    const [{ id, files, cause }, file] = [pack.peek(), shownFile.peek()];
    const text = files[file] ?? "";
    if (shown !== `${id} ${file}`) {
      shown = `${id} ${file}`;
      view.setState(stateOf(file, text));
      showMistakes();
    } else if (cause !== "typing" && text !== view.state.doc.toString()) {
      const changes = difference(view.state.doc.toString(), text);
      const written = { from: changes.from, to: changes.from + changes.insert.length };
      const isOwn = cause !== "another tab";
      view.dispatch({
        changes,
        annotations: fromThePack.of(true),
        selection: cause === "undo" ? { anchor: written.to } : undefined,
        effects: isOwn
          ? [marking.of(written), cm.EditorView.scrollIntoView(written.from, { yMargin: 60 })]
          : [],
      });
    }
  }

  function showMistakes(): void {
    const [proof, file] = [currentProof.peek(), shownFile.peek()];
    if (proof?.files[file] === view.state.doc.toString()) {
      view.dispatch(setDiagnostics(view.state, diagnostics(proof, file)));
    }
  }

  function goToDestination(): void {
    const [place, { doc }] = [destination.peek(), view.state];
    if (!place) return;
    const { from, to } = "line" in place ? doc.line(Math.min(place.line, doc.lines)) : place;
    const [anchor, head] = [Math.min(from, doc.length), Math.min(to, doc.length)];
    view.dispatch({
      selection: { anchor, head },
      effects: cm.EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    view.focus();
  }

  pack.subscribe(showText);
  shownFile.subscribe(showText);
  currentProof.subscribe((proof) => proof && showMistakes());
  // The pane may have been hidden, and cannot take the focus until it has been drawn.
  destination.subscribe(() => requestAnimationFrame(goToDestination));
}
