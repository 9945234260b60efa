// Completion, help on hover, and messages in place. All that they know comes from the assembler.
import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  type CompletionContext,
  type CompletionResult,
  completionStatus,
  selectedCompletion,
} from "@codemirror/autocomplete";
import type { Diagnostic } from "@codemirror/lint";
import { type Extension, Prec, type Text } from "@codemirror/state";
import { type EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import type { Assembler, Message, Project, Range } from "../engine/types";
import { codeLine } from "../language/words";
import { h } from "../ui/dom";

/** What a question to the assembler is about. */
export interface Subject {
  readonly assembler: Assembler;
  readonly file: string;
  readonly project: () => Project;
}

/** A failed question has no answer. The next assembly meets the same failure, and tells of it. */
export function quietly<Answer>(question: Promise<Answer>): Promise<Answer | null> {
  return question.catch(() => null);
}

const WORD = /[\p{L}_][\p{L}\d_]*$/u;

async function complete(
  { assembler, file, project }: Subject,
  context: CompletionContext,
): Promise<CompletionResult | null> {
  if (
    !context.explicit &&
    !context.matchBefore(/(?:(?<![\p{L}\d_])[\p{L}_][\p{L}\d_]*|["/]|[\p{L}_]\.)$/u)
  )
    return null;
  const answer = await quietly(assembler.complete(project(), file, context.pos));
  if (!answer) return null;
  const options = answer.options.map(({ label, kind, detail, help }) => ({
    label,
    type: kind,
    detail: detail.startsWith(label) ? detail.slice(label.length) : detail,
    info: help || undefined,
  }));
  return { from: answer.from, options, validFor: /^[\p{L}\d_]*$/u };
}

async function hover(
  { assembler, file, project }: Subject,
  position: number,
): Promise<Tooltip | null> {
  const answer = await quietly(assembler.hover(project(), file, position));
  if (!answer) return null;
  const { from, to, signature, help } = answer;
  const dom = h(
    "div",
    { className: "hover" },
    signature !== "" && codeLine(signature),
    h("p", {}, help),
  );
  return { pos: from, end: to, above: true, create: () => ({ dom }) };
}

/** After a word that is already whole, such as `pop`, Enter should start the next line. */
function dismissWholeWord(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  const typed = WORD.exec(view.state.sliceDoc(view.state.doc.lineAt(head).from, head))?.[0];
  if (selectedCompletion(view.state)?.label === typed) closeCompletion(view);
  return false;
}

/** A list that has only just opened accepts nothing, but Tab must not leave the editor then. */
function acceptOrStay(view: EditorView): boolean {
  return acceptCompletion(view) || completionStatus(view.state) === "active";
}

export function assistance(subject: Subject): Extension {
  return [
    Prec.highest(
      keymap.of([
        { key: "Enter", run: dismissWholeWord },
        { key: "Tab", run: acceptOrStay },
      ]),
    ),
    autocompletion({ override: [(context) => complete(subject, context)], icons: false }),
    // Help over a number would be in the way of dragging it.
    hoverTooltip(
      (view, position) =>
        view.dom.querySelector(".token-number:hover") ? null : hover(subject, position),
      { hideOnChange: true },
    ),
  ];
}

/** Says what the line at `position` takes, or else what the word there is. Null if neither is known. */
export async function describeAt(
  { assembler, file, project }: Subject,
  position: number,
): Promise<HTMLElement | null> {
  const signature = await quietly(assembler.signature(project(), file, position));
  if (signature) {
    const { label, help, active } = signature;
    const { from, to } = active ?? { from: 0, to: 0 };
    return h(
      "span",
      {},
      h("code", {}, label.slice(0, from), h("b", {}, label.slice(from, to)), label.slice(to)),
      help,
    );
  }
  const word = await quietly(assembler.hover(project(), file, position));
  return word && h("span", {}, h("code", {}, word.signature), word.help);
}

/** A message's piece of the text, or its whole line. The text may have been cut since. */
export function rangeOf({ range, line }: Message, doc: Text): Range {
  if (range) return { from: Math.min(range.from, doc.length), to: Math.min(range.to, doc.length) };
  const { from, to, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  return { from: from + text.search(/\S|$/), to };
}

export function toDiagnostic(
  message: Message,
  doc: Text,
  applyFix: (message: Message) => void,
): Diagnostic {
  const { severity, text, fix } = message;
  return {
    ...rangeOf(message, doc),
    severity: severity === "note" ? "info" : severity,
    message: text,
    actions: fix ? [{ name: fix.title, apply: () => applyFix(message) }] : [],
  };
}
