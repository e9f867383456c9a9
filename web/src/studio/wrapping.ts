// A line that is too long for the editor goes on under its own indentation, so blocks keep their shape.

import type { Extension } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { decorationsInView } from "./decorations";

/** In columns. */
const HANG = 4;
const MAX_INDENT = 16;

function indents(view: EditorView): DecorationSet {
  return Decoration.set(view.viewportLineBlocks.map(({ from }) => {
    const indent = view.state.sliceDoc(from, from + MAX_INDENT).search(/[^ ]|$/);
    return Decoration.line({ attributes: { style: `--hang: ${indent + HANG}ch` } }).range(from);
  }));
}

export const wrapping: Extension = [EditorView.lineWrapping, decorationsInView(indents, (it) => it.docChanged)];
