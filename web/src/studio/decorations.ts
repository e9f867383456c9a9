// Decorations for only the part of the text that is in view.

import type { Extension } from "@codemirror/state";
import { type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";

/** Shows what `make` gives, which is called again after a scroll and whenever `isOutdated` says so. */
export function decorationsInView(make: (view: EditorView) => DecorationSet, isOutdated: (update: ViewUpdate) => boolean): Extension {
  return ViewPlugin.define((view) => ({
    decorations: make(view),
    update(update: ViewUpdate): void {
      if (update.viewportChanged || isOutdated(update)) this.decorations = make(view);
    },
  }), { decorations: (it) => it.decorations });
}
