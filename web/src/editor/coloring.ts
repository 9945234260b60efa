// Colours the lines in view, and marks the line that the debugger stands on.
import { RangeSetBuilder, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { tokenize } from "../language/tokens";
import { words } from "../language/words";

export const coloring = EditorView.decorations.of((view) => {
  const marks = new RangeSetBuilder<Decoration>();
  const { doc } = view.state;
  const last = doc.lineAt(view.viewport.to).number;
  for (let number = doc.lineAt(view.viewport.from).number; number <= last; number++) {
    const line = doc.line(number);
    for (const { kind, from, to } of tokenize(line.text, words)) {
      if (kind === "name" || kind === "sign") continue;
      marks.add(line.from + from, line.from + to, Decoration.mark({ class: `token-${kind}` }));
    }
  }
  return marks.finish();
});

/** Its value is the offset of the line's start, or null for no line. */
export const setStepLine = StateEffect.define<number | null>();

const stepMark = Decoration.line({ class: "step-line" });

export const stepLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, transaction) {
    const effect = transaction.effects.find((other) => other.is(setStepLine));
    if (!effect) return marks.map(transaction.changes);
    return effect.value === null ? Decoration.none : Decoration.set(stepMark.range(effect.value));
  },
  provide: (field) => EditorView.decorations.from(field),
});
