// The text editor. It shows one file at a time, and keeps each file's cursor and undo history.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { diagnosticCount, lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from "@codemirror/view";
import type { Assembler, Definition, Line, Message, Project, Range } from "../engine/types";
import type { KeyGroup } from "../studio/keys";
import { fill, h } from "../ui/dom";
import { attempt, tell } from "../ui/notices";
import { assistance, describeAt, rangeOf, type Subject, toDiagnostic } from "./assistance";
import { coloring, setStepLine, stepLine } from "./coloring";
import { indentation } from "./indentation";
import { draggableNumbers } from "./numbers";

export const editorKeys: KeyGroup = {
  title: "In the text",
  bindings: [
    {
      keys: ["Alt+Up", "Alt+Down", "Drag"],
      help: "change a number; with Shift, ten times as fast",
    },
    { keys: ["Ctrl+Space"], help: "complete a word" },
    { keys: ["Ctrl+."], help: "apply the nearest quick fix" },
    { keys: ["Ctrl+B"], help: "go to a name's definition" },
    { keys: ["Alt+Enter"], help: "take the debugger to this line" },
    { keys: ["Ctrl+S"], help: "format the file; it is already saved" },
    { keys: ["Ctrl+/"], help: "comment lines out, or in" },
    { keys: ["Ctrl+[", "Ctrl+]"], help: "indent less, or more" },
    { keys: ["Ctrl+F"], help: "find and replace" },
  ],
};

export interface EditorHost {
  readonly assembler: Assembler;
  readonly project: () => Project;
  readonly onEdit: (file: string, text: string) => void;
  /** Null after an edit, and when the editor loses the focus. */
  readonly onCursor: (place: Line | null) => void;
  readonly onClick: (place: Line) => void;
  readonly debug: (place: Line) => void;
  readonly reveal: (definition: Definition) => void;
}

const TIP = "Drag a number to change it. Click a shape to find its line.";
const DESCRIBE_MILLISECONDS = 150;

export class Editor {
  readonly element: HTMLElement;
  private readonly view = new EditorView();
  private readonly status = h("p", { className: "status" }, TIP);
  private readonly states = new Map<string, EditorState>();
  private file = "";
  private messages: readonly Message[] = [];
  private describing = 0;

  constructor(private readonly host: EditorHost) {
    this.element = h("div", { className: "editor" }, this.view.dom, this.status);
  }

  /** Drops the undo histories, for another program. */
  forget(): void {
    this.states.clear();
    this.file = "";
  }

  show(file: string, text: string, isReadOnly: boolean): void {
    const kept = this.states.get(file);
    const isKept = kept?.readOnly === isReadOnly && kept.doc.toString() === text;
    if (isKept && file === this.file) return;
    this.file = file;
    this.view.setState(
      isKept ? kept : EditorState.create({ doc: text, extensions: this.extensions(isReadOnly) }),
    );
    this.states.set(file, this.view.state);
    const { head } = this.view.state.selection.main;
    this.view.dispatch({
      effects: [setStepLine.of(null), EditorView.scrollIntoView(head, { y: "center" })],
    });
    this.setMessages(this.messages);
  }

  /** Of all files; it shows those of its own. */
  setMessages(messages: readonly Message[]): void {
    this.messages = messages;
    const { state } = this.view;
    const own = messages.filter(({ file, line }) => file === this.file && line > 0);
    if (own.length === 0 && diagnosticCount(state) === 0) return;
    this.view.dispatch(
      setDiagnostics(
        state,
        own.map((message) => toDiagnostic(message, state.doc, () => this.fix(message))),
      ),
    );
  }

  /** Marks the debugger's line, and scrolls to it. */
  markStep(line: number | null): void {
    const from = line === null ? null : this.line(line).from;
    const scroll = from === null ? [] : [EditorView.scrollIntoView(from, { yMargin: 60 })];
    this.view.dispatch({ effects: [setStepLine.of(from), ...scroll] });
  }

  selectLine(line: number): void {
    const { from, to, text } = this.line(line);
    this.select({ from: from + text.search(/\S|$/), to });
  }

  selectMessage(message: Message): void {
    this.select(rangeOf(message, this.view.state.doc));
  }

  select({ from, to }: Range): void {
    const effects = EditorView.scrollIntoView(from, { yMargin: 60 });
    this.view.dispatch({ selection: { anchor: to, head: from }, effects });
  }

  focus(): void {
    this.view.focus();
  }

  fix({ fix }: Message): void {
    if (!fix || fix.to > this.view.state.doc.length || this.view.state.readOnly) return;
    const { from, to, insert } = fix;
    this.view.dispatch({
      changes: { from, to, insert },
      selection: { anchor: from + insert.length },
      scrollIntoView: true,
    });
    this.focus();
  }

  /** Adds a line after the cursor's. */
  insertLine(text: string): void {
    const { to } = this.view.state.doc.lineAt(this.view.state.selection.main.head);
    this.view.dispatch({
      changes: { from: to, insert: `\n${text}` },
      selection: { anchor: to + text.length + 1 },
      scrollIntoView: true,
    });
    this.focus();
  }

  async format(): Promise<void> {
    const { doc, readOnly } = this.view.state;
    if (readOnly) return;
    const insert = await this.host.assembler.format(this.host.project(), this.file);
    if (insert === null) tell("A file with a syntax error is not formatted.");
    if (insert === null || this.view.state.doc !== doc || insert === doc.toString()) return;
    const { line } = this.cursor();
    this.view.dispatch({ changes: { from: 0, to: doc.length, insert } });
    this.view.dispatch({ selection: { anchor: this.line(line).to }, scrollIntoView: true });
  }

  private line(number: number) {
    const { doc } = this.view.state;
    return doc.line(Math.max(1, Math.min(number, doc.lines)));
  }

  private cursor(): Line {
    const { doc, selection } = this.view.state;
    return { file: this.file, line: doc.lineAt(selection.main.head).number };
  }

  private subject(): Subject {
    return { assembler: this.host.assembler, project: this.host.project, file: this.file };
  }

  private fixNearest(): void {
    const { line } = this.cursor();
    const distance = (message: Message) => Math.abs(message.line - line);
    const [nearest] = this.messages
      .filter(({ file, fix }) => file === this.file && fix)
      .sort((a, b) => distance(a) - distance(b));
    if (nearest) this.fix(nearest);
  }

  private async goToDefinition(): Promise<void> {
    const { assembler, project, reveal } = this.host;
    const definition = await assembler.definition(
      project(),
      this.file,
      this.view.state.selection.main.head,
    );
    if (definition) reveal(definition);
  }

  /** It waits for a pause in the typing, so that the picture's assembly goes first. */
  private describeCursor(): void {
    clearTimeout(this.describing);
    const timer = (this.describing = window.setTimeout(() => {
      void describeAt(this.subject(), this.view.state.selection.main.head).then((description) => {
        if (timer === this.describing) fill(this.status, description ?? TIP);
      });
    }, DESCRIBE_MILLISECONDS));
  }

  private updated({ docChanged, selectionSet, focusChanged, state, view }: ViewUpdate): void {
    this.states.set(this.file, state);
    if (docChanged) this.host.onEdit(this.file, state.doc.toString());
    if (selectionSet || docChanged) this.describeCursor();
    // A lit shape is tinted, so an edit puts the light out, and shows the picture as it truly is.
    if (docChanged || (focusChanged && !view.hasFocus)) this.host.onCursor(null);
    else if (selectionSet) this.host.onCursor(this.cursor());
  }

  private extensions(isReadOnly: boolean): Extension {
    const bind = (key: string, action: () => void) => ({
      key,
      run() {
        action();
        return true;
      },
    });
    const clickLine = (view: EditorView, from: number) => {
      this.host.onClick({ file: this.file, line: view.state.doc.lineAt(from).number });
      return false;
    };
    return [
      EditorState.readOnly.of(isReadOnly),
      EditorView.contentAttributes.of({ "aria-label": `The text of ${this.file}`, tabindex: "0" }),
      EditorView.updateListener.of((update) => this.updated(update)),
      EditorView.domEventHandlers({
        click: (event, view) => clickLine(view, view.posAtCoords(event, false)),
        drop: (event) => event.dataTransfer?.types.includes("Files"), // the page takes dropped files
      }),
      lintGutter(),
      lineNumbers({ domEventHandlers: { click: (view, { from }) => clickLine(view, from) } }),
      drawSelection(), // so that a clicked shape's line shows while the picture has the focus
      highlightActiveLine(),
      history(),
      bracketMatching(),
      coloring,
      stepLine,
      indentation,
      draggableNumbers,
      assistance(this.subject()),
      keymap.of([
        bind("Mod-.", () => this.fixNearest()),
        bind("Mod-b", () => attempt(this.goToDefinition())),
        bind("Mod-s", () => attempt(this.format())),
        bind("Alt-Enter", () => this.host.debug(this.cursor())),
        ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), // which plays and pauses
        ...historyKeymap,
        ...searchKeymap,
      ]),
    ];
  }
}
