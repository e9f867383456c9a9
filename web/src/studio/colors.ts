// The colours of the text. Only those in view become decorations, since a long text has thousands.

import { type ChangeDesc, ChangeSet, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView } from "@codemirror/view";
import { decorationsInView } from "./decorations";
import type { Highlight } from "./types";

export const setHighlights = StateEffect.define<Highlight[]>();

/** The colours of the text that was analysed last, and the edits since. */
const highlights = StateField.define<{ all: Highlight[]; changes: ChangeDesc }>({
  create: ({ doc }) => ({ all: [], changes: ChangeSet.empty(doc.length) }),
  update(value, { effects, changes, newDoc }) {
    for (const it of effects) if (it.is(setHighlights)) return { all: it.value, changes: ChangeSet.empty(newDoc.length) };
    return changes.empty ? value : { all: value.all, changes: value.changes.composeDesc(changes) };
  },
});

const marks = new Map<string, Decoration>();

function markOf(kind: string): Decoration {
  const mark = marks.get(kind) ?? Decoration.mark({ class: `token-${kind}` });
  marks.set(kind, mark);
  return mark;
}

function inView({ state, viewport }: EditorView): DecorationSet {
  const { all, changes } = state.field(highlights);
  const back = changes.invertedDesc;
  const [start, end] = [back.mapPos(viewport.from, -1), back.mapPos(viewport.to, 1)];
  const shown = all.filter(([from, to]) => from < to && to > start && from < end);
  return Decoration.set(shown.map(([from, to, kind]) => markOf(kind).range(from, to)), true).map(changes);
}

export const colors: Extension = [highlights, decorationsInView(inView, (it) => it.startState.field(highlights) !== it.state.field(highlights))];
