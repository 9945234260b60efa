// Numbers in the text that can be dragged sideways, or nudged with Alt and the arrows.
import { isolateHistory } from "@codemirror/commands";
import { type EditorState, Transaction } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { type Token, tokenize } from "../language/tokens";
import { words } from "../language/words";

const PIXELS_A_STEP = 3;
const SLOP_PIXELS = 4; // a press that moves less is a click
const SHIFT_STEPS = 10;

/** The digits of a number with their sign, but not a closing `deg`. */
interface Literal {
  readonly from: number;
  readonly text: string;
  /** A step changes the last of them. */
  readonly decimals: number;
}

function endsValue(token: Token | undefined, line: string): boolean {
  if (!token) return false;
  if (token.kind === "sign") return line[token.from] === ")";
  if (/^[xyz]$/.test(token.kind)) return line[token.from - 1] === "."; // a field, as in here.x
  return token.kind === "number" || token.kind === "name" || token.kind === "value";
}

function literalAt(state: EditorState, position: number): Literal | null {
  const line = state.doc.lineAt(position);
  const column = position - line.from;
  const tokens = tokenize(line.text, words);
  const index = tokens.findIndex(
    ({ kind, from, to }) => kind === "number" && from <= column && column <= to,
  );
  const token = tokens[index];
  if (!token || state.readOnly) return null;
  const [, digits, degrees] = /^([\d.]+)(deg)?$/i.exec(line.text.slice(token.from, token.to)) ?? [];
  if (digits === undefined) return null;

  const sign =
    line.text[token.from - 1] === "-" && !endsValue(tokens[index - 2], line.text) ? "-" : "";
  const isWhole = degrees !== undefined || /^\s*repeat\b/i.test(line.text) || Number(digits) >= 10;
  const fewest = isWhole ? 0 : Number(digits) < 1 ? 2 : 1;
  const decimals = Math.min(12, Math.max(fewest, digits.split(".")[1]?.length ?? 0));
  return { from: line.from + token.from - sign.length, text: sign + digits, decimals };
}

function stepped({ text, decimals }: Literal, steps: number): string {
  if (steps === 0) return text;
  return (Number(text) + steps / 10 ** decimals).toFixed(decimals).replace(/^-(?=[0.]+$)/, "");
}

function nudge(view: EditorView, steps: number): boolean {
  const literal = literalAt(view.state, view.state.selection.main.head);
  if (!literal) return false;
  const { from, text } = literal;
  const insert = stepped(literal, steps);
  const selection = { anchor: from + insert.length };
  view.dispatch({
    changes: { from, to: from + text.length, insert },
    selection,
    userEvent: "input.type",
  });
  return true;
}

function drag(view: EditorView, literal: Literal, press: PointerEvent): void {
  const { from } = literal;
  const listening = new AbortController();
  const { signal } = listening;
  // Every change of one drag bears one time, so that one Undo takes them all back.
  const time = Transaction.time.of(Date.now());
  let { doc } = view.state;
  let { text } = literal;
  let isDragging = false;
  let steps = 0;
  let x = press.clientX;

  const end = () => {
    listening.abort();
    document.documentElement.classList.remove("dragging");
  };
  const move = ({ clientX, shiftKey }: PointerEvent) => {
    if (view.state.doc !== doc) {
      end();
      return;
    }
    if (!isDragging && Math.abs(clientX - x) < SLOP_PIXELS) return;
    if (!isDragging)
      view.dispatch({ selection: { anchor: from }, annotations: isolateHistory.of("full") });
    isDragging = true;
    document.documentElement.classList.add("dragging");
    steps += ((clientX - x) / PIXELS_A_STEP) * (shiftKey ? SHIFT_STEPS : 1);
    x = clientX;
    const insert = stepped(literal, Math.round(steps));
    if (insert === text) return;
    view.dispatch({ changes: { from, to: from + text.length, insert }, annotations: time });
    ({ doc } = view.state);
    text = insert;
  };
  window.addEventListener("pointermove", move, { signal });
  window.addEventListener("pointerup", end, { signal });
  window.addEventListener("pointercancel", end, { signal });
}

function literalUnder(view: EditorView, event: MouseEvent): Literal | null {
  const number = event.target instanceof Element ? event.target.closest(".token-number") : null;
  return number && event.button === 0 ? literalAt(view.state, view.posAtDOM(number)) : null;
}

export const draggableNumbers = [
  EditorView.domEventHandlers({
    pointerdown(event, view) {
      const literal = literalUnder(view, event);
      if (literal) drag(view, literal, event);
    },
    // A plain press on a number puts the cursor there, but starts no selection.
    mousedown(event, view) {
      if (event.detail > 1 || event.shiftKey || !literalUnder(view, event)) return false;
      view.dispatch({ selection: { anchor: view.posAtCoords(event, false) }, userEvent: "select" });
      view.focus();
      return true;
    },
  }),
  keymap.of([
    {
      key: "Alt-ArrowUp",
      run: (view) => nudge(view, 1),
      shift: (view) => nudge(view, SHIFT_STEPS),
    },
    {
      key: "Alt-ArrowDown",
      run: (view) => nudge(view, -1),
      shift: (view) => nudge(view, -SHIFT_STEPS),
    },
  ]),
];
