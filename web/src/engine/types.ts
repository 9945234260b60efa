/**
 * All that a page knows of Motion Machine. The C code runs in workers, behind three objects:
 *
 *   Assembler   a project's files to a Program, and what an editor asks    createAssembler()
 *   Studio      shows a Program in the page, with its clock and debugger   createStudio()
 *   exports     a Program to a picture, a film or a model                  exportProgram()
 *
 * A page that only plays needs a Studio alone. Every string that comes out of them may be a
 * stranger's: show it as text.
 */

// ---- The engine's own files ----

/**
 * What web/build leaves in build/web/engine/. A Studio needs only the first three, and where there
 * is no Assembler, a Loader may give the smaller player.js and player.wasm for the first two.
 */
export type EngineFile =
  | "studio.js"
  | "studio.wasm"
  | "font.ttf" // asked for when a program first writes text
  | "assembler.js"
  | "converter.js" // the assembler with the readers and exporters, asked for when one is needed
  | "converter.wasm"
  | "film.js";

/** Gives the bytes of a file, from the network or from the page itself. Workers fetch nothing. */
export type Loader = (file: EngineFile) => Promise<ArrayBuffer>;

// ---- Programs and messages ----

export interface Project {
  /** The path of the file to run: source, or a `.mmb`. */
  readonly main: string;
  /**
   * By relative path, such as "parts/arm.mm"; source is a string. A program can reach these and
   * `std/`, and nothing else. A Uint8Array is sent to the worker only once, so never change one.
   */
  readonly files: ReadonlyMap<string, string | Uint8Array>;
}

/** The bytes of a `.mmb` file, with its source. */
export type Program = Uint8Array<ArrayBuffer>;

/** A line of a file. `file` is a path of the project, or starts with "std/"; lines count from 1. */
export interface Line {
  readonly file: string;
  readonly line: number;
}

/** A piece of a file's text. Offsets count UTF-16 units, as JavaScript's strings do. */
export interface Range {
  readonly from: number;
  readonly to: number;
}

export interface Fix extends Range {
  readonly title: string;
  readonly insert: string;
}

export interface Message {
  readonly severity: "error" | "warning" | "note";
  readonly text: string;
  /** Null if it is about no file. */
  readonly file: string | null;
  /** Both count from 1, the column in characters. They are 0 where there is none. */
  readonly line: number;
  readonly column: number;
  /** Null for a run-time error, which has only a line and column, and for a file that is no text. */
  readonly range: Range | null;
  /** In the same file. */
  readonly fix: Fix | null;
}

export type FailureKind =
  | "no-webgl2"
  | "unsupported" // the browser lacks something else, such as WebAssembly's SIMD or a video codec
  | "download" // the Loader failed
  | "runaway" // a worker stopped answering, and was ended
  | "crashed"
  | "context-lost"
  | "program"; // an error in the program stopped an export

/** What promises are rejected with. Its message is a sentence for the user. */
export interface Failure extends Error {
  readonly kind: FailureKind;
}

// ---- The assembler ----

export interface Assembly {
  /** Null if there is an error. */
  readonly program: Program | null;
  readonly messages: readonly Message[];
  /** What `print` wrote while assembling. */
  readonly prints: readonly string[];
}

export interface Completions extends Range {
  readonly options: readonly {
    readonly label: string;
    /** One of CodeMirror's types: "keyword", "function", "variable", "constant", "text"... */
    readonly kind: string;
    readonly detail: string;
    readonly help: string;
  }[];
}

export interface Hover extends Range {
  /** Code, such as "rotate AXIS ANGLE"; it may be empty. */
  readonly signature: string;
  /** Plain text, in lines. */
  readonly help: string;
}

export interface Signature {
  readonly label: string;
  readonly help: string;
  /** The operand being typed, within `label`. */
  readonly active: Range | null;
}

export interface Definition extends Range {
  readonly file: string;
}

export interface CaptureOptions {
  readonly scale?: number;
  readonly zIsUp?: boolean;
}

/** After a runaway or a crash, the call that met it is rejected, and the next one starts afresh. */
export interface Assembler {
  /**
   * Call it on every keystroke, with no delay. It gives null if a later call overtook this one;
   * the last call always gets an Assembly.
   */
  assemble(project: Project): Promise<Assembly | null>;

  complete(project: Project, file: string, offset: number): Promise<Completions | null>;
  hover(project: Project, file: string, offset: number): Promise<Hover | null>;
  signature(project: Project, file: string, offset: number): Promise<Signature | null>;
  definition(project: Project, file: string, offset: number): Promise<Definition | null>;
  /** The file as `mm fmt` leaves it; null if it has a syntax error. */
  format(project: Project, file: string): Promise<string | null>;
  /** The text of a file such as "std/easing.mm"; null if there is none. */
  standardFile(path: string): Promise<string | null>;

  /** A BVH file as the text of a program, as `mm import` writes it. The text is null on an error. */
  importCapture(
    name: string,
    bytes: Uint8Array,
    options?: CaptureOptions,
  ): Promise<{ readonly text: string | null; readonly messages: readonly Message[] }>;

  dispose(): void;
}

// ---- The studio ----

export type Quality = "best" | "high" | "medium" | "low" | "lowest";
export type Panel = "none" | "variables" | "matrices" | "scene";
export type Overlay = "grid" | "axes" | "skeleton" | "wireframe" | "normals" | "spheres" | "cells";

export type Vector = readonly [x: number, y: number, z: number];

/** The top three rows, row by row: 12 numbers. The fourth is 0, 0, 0, 1. */
export type Matrix = readonly number[];

export interface Timeline {
  readonly time: number;
  readonly playing: boolean;
  readonly speed: number;
  readonly loops: boolean;
  /** What the bar spans, in seconds. */
  readonly start: number;
  readonly length: number;
  /** How far a game has been played. */
  readonly reached: number;
  /** How far a game's ticks have got towards a distant time, from 0 to 1. "pause" stops there. */
  readonly seeking: number | null;
  /** A game is replaying its input, and a key would take over. */
  readonly replaying: boolean;
}

/** What changes only with the program. */
export interface ProgramInfo {
  readonly duration: number;
  readonly isGame: boolean;
  /** The keys and buttons that it reads, by their names in the language. */
  readonly keys: readonly string[];
  /** It reads the mouse's motion, so a click on the picture locks the pointer. */
  readonly locksPointer: boolean;
  /** It needs "font.ttf". */
  readonly writesText: boolean;
  readonly variables: readonly Variable[];
}

export interface Variable {
  readonly name: string;
  readonly form: "formula" | "supplied" | "param" | "track";
  /** These three mean something only for a param. */
  readonly initial: number;
  readonly low: number;
  readonly high: number;
}

export interface Values {
  /** In the order of ProgramInfo.variables; null for what is no number. */
  readonly variables: readonly (number | null)[];
  /** A game's global state. */
  readonly state: readonly { readonly name: string; readonly value: string }[];
}

export interface Curves {
  /** The times of tracks' keys within the timeline's span. */
  readonly keys: readonly number[];
  /** Of all the plots' values. */
  readonly low: number;
  readonly high: number;
  readonly plots: readonly {
    readonly name: string;
    /** From 0 to 5, and kept while the curve is plotted: it chooses the colour. */
    readonly slot: number;
    /** Evenly from the span's start to its end; null is a gap. */
    readonly values: readonly (number | null)[];
  }[];
}

/** What the debugger steps through: the frame, a game's next tick, or its start. */
export type Phase = "draw" | "tick" | "start";
export type StepPage = "stack" | "pipeline" | "values";

/** A point's way to the screen: the one that was clicked, or else the top matrix's origin. */
export interface Pipeline {
  readonly isClicked: boolean;
  readonly local: Vector;
  readonly world: Vector;
  readonly view: Matrix;
  readonly eye: Vector;
  /** All four rows, for those two planes. */
  readonly projection: readonly number[];
  readonly near: number;
  readonly far: number;
  readonly clip: readonly number[];
  /** Null behind the eye, where `pixel` means nothing. */
  readonly device: Vector | null;
  readonly pixel: readonly [x: number, y: number];
}

export interface StepValue {
  /** A heading, such as "Locals". */
  readonly group: string;
  readonly name: string;
  readonly value: string;
  /** In this step. */
  readonly changed: boolean;
}

/** Where the matrix debugger stands. All is as it is just after the step. */
export interface Step {
  /** From 0, of `count`. */
  readonly index: number;
  readonly count: number;
  readonly place: Line;
  /** The instruction's name, or the def's. */
  readonly name: string;
  readonly explanation: string;
  /** The matrix that the step multiplied the top one by, if it did. */
  readonly factor: Matrix | null;
  /** The top matrix before a step that changed it, so that the changed numbers can be lit. */
  readonly before: Matrix | null;
  /** Where a shape was drawn, and where a click met it. */
  readonly origin: Vector | null;
  readonly clicked: Vector | null;
  /** Top first; of a very deep stack, only the top part. */
  readonly stack: readonly {
    readonly level: number;
    readonly matrix: Matrix;
    readonly pushedAt: Line | null;
    readonly joint: string | null;
  }[];
  /** The step's own def, then each call and loop around it. */
  readonly chain: readonly { readonly label: string; readonly place: Line }[];
  /** 0 for the top level. */
  readonly actor: number;
  /** Each of the next two is there only on the page of its name. */
  readonly page: StepPage;
  readonly pipeline?: Pipeline;
  readonly values?: readonly StepValue[];
}

export interface Joints {
  readonly count: number;
  /** In program order, so that indenting by `depth` makes the tree. The first 2,000 at most. */
  readonly rows: readonly {
    readonly name: string;
    readonly depth: number;
    /** Such as "mouse 3", on an actor's root joint. */
    readonly owner: string | null;
  }[];
}

export interface ChosenJoint {
  readonly index: number;
  readonly name: string;
  readonly matrix: Matrix;
  readonly place: Line;
}

export interface View {
  readonly panel: Panel;
  /** The debugger's, even if it has no step. */
  readonly phase: Phase;
  readonly overlays: readonly Overlay[];
  /** The program has a `camera`; `isFree` says that the view has stepped out of it. */
  readonly hasCamera: boolean;
  readonly isFree: boolean;
  readonly quality: Quality;
  readonly qualityIsFixed: boolean;
}

/** The median of recent frames, in seconds. It changes about twice a second. */
export interface Speed {
  readonly world: number;
  readonly picture: number;
  readonly interval: number;
}

/** A part that has not changed is the same object as before, so `===` tells what to redraw. */
export interface StudioState {
  readonly program: ProgramInfo;
  readonly timeline: Timeline;
  readonly view: View;
  readonly curves: Curves;
  readonly speed: Speed;
  /** The run-time error that playing stopped at, with its chain of calls, and any warnings. */
  readonly messages: readonly Message[];
  /** Null unless the panel is "variables". */
  readonly values: Values | null;
  /** Null unless the panel is "matrices" and the frame has an instruction. */
  readonly step: Step | null;
  /** Both null unless the panel is "scene". */
  readonly joints: Joints | null;
  readonly chosenJoint: ChosenJoint | null;
}

export type Command =
  | { readonly do: "play" | "pause" | "togglePlay" | "rewind" | "slower" | "faster" }
  | { readonly do: "frameBack" | "frameOn" }
  | { readonly do: "seek"; readonly time: number }
  /** Pauses on the whole frame nearest to a share of the bar, from 0 to 1. */
  | { readonly do: "scrub"; readonly share: number }
  | { readonly do: "loop"; readonly on: boolean }
  /** Null gives the param back to the program. */
  | { readonly do: "set"; readonly name: string; readonly value: number | null }
  | { readonly do: "togglePlot"; readonly name: string }
  /** "matrices" pauses, and opens the debugger. So do the steps and moves below. */
  | { readonly do: "panel"; readonly panel: Panel }
  | { readonly do: "stepInto" | "stepOver" | "stepOut" | "backInto" | "backOver" }
  | { readonly do: "goToStep" | "goToJoint"; readonly index: number }
  | { readonly do: "goToPhase"; readonly phase: Phase }
  | { readonly do: "stepPage"; readonly page: StepPage }
  | { readonly do: "goToLine"; readonly place: Line }
  /** Lights the shapes that a line draws, and its axes. Null puts them out. */
  | { readonly do: "highlight"; readonly place: Line | null }
  | { readonly do: "chooseJoint"; readonly index: number | null }
  | { readonly do: "overlay"; readonly overlay: Overlay; readonly on: boolean }
  | { readonly do: "toggleFreeView" | "resetView" }
  /** Distances are shares of the picture's height. */
  | { readonly do: "orbit" | "pan"; readonly right: number; readonly down: number }
  /** In notches of a wheel; above 0 goes nearer. */
  | { readonly do: "zoom"; readonly notches: number }
  /** As a click does, at shares of the picture's width and height from its top left. */
  | { readonly do: "pick"; readonly x: number; readonly y: number }
  /** One of ProgramInfo.keys, as from a button on the screen. */
  | { readonly do: "key"; readonly key: string; readonly down: boolean }
  /** Null lets the studio choose what holds 30 frames a second. */
  | { readonly do: "quality"; readonly quality: Quality | null };

export interface RunOptions {
  /** The project's `main`, so that lines and messages have the project's paths. */
  readonly main?: string;
  /** Start from the beginning, with a new view and no input: this is another program, not an edit. */
  readonly fresh?: boolean;
  /** These two go with `fresh`, or the first run. */
  readonly time?: number;
  readonly paused?: boolean;
}

export interface RunResult {
  /** False after a run-time error in its first frame: the last good program plays on. */
  readonly shown: boolean;
  readonly messages: readonly Message[];
}

/** How a program is being seen and played, so that an export shows the same. Pass it on as it is. */
export interface Scene {
  readonly program: Program;
  readonly time: number;
  /** The params that sliders have moved. */
  readonly sets: readonly (readonly [name: string, value: number])[];
  /** A game's keys and mouse, as an input file. */
  readonly input: string;
  /** The view, if the user has moved it. */
  readonly view: readonly number[] | null;
}

export interface StudioEvents {
  /** After each picture, and each change. The first says that the first picture has been drawn. */
  state: StudioState;
  /** A click met a shape that this line drew. With the panel "matrices", the debugger goes there. */
  picked: Line;
  /** Lines of `print`; a few hundred a frame at most. */
  prints: readonly string[];
  /** A passing remark, such as "Quality raised: best". */
  notice: string;
  /**
   * After "context-lost" the studio starts again by itself, where it was. After "runaway" and
   * "crashed" it waits for the next run(). The others are for good.
   */
  failure: Failure;
}

export interface StudioOptions {
  /**
   * An empty, positioned element with a size. The studio fills it with canvases, follows its size,
   * and handles the pointer, touch, wheel and pointer lock there. While it has the focus, it takes
   * the keys that the program reads, and else Shift+arrows orbit and Page Up and Down zoom. For
   * those it calls preventDefault(); the rest are the page's. The page gives it a tabindex and name.
   */
  readonly container: HTMLElement;
  readonly load: Loader;
}

export interface Studio {
  /**
   * Shows a program. Unless it is `fresh`, it keeps the time, view, sliders and input of the last.
   * It gives null if a later call overtook this one, or there was a failure, which is an event.
   */
  run(program: Program, options?: RunOptions): Promise<RunResult | null>;
  command(command: Command): void;
  /** Null until the first picture. */
  readonly state: StudioState | null;
  /** It gives the function that ends the listening. */
  on<Name extends keyof StudioEvents>(
    name: Name,
    listener: (event: StudioEvents[Name]) => void,
  ): () => void;
  /** The running program's own copy of a file, for a page with no editor. Null if it has none. */
  source(file: string): Promise<string | null>;
  /** Null until the first picture. */
  scene(): Promise<Scene | null>;
  dispose(): void;
}

// ---- Exports. A `.mmb` needs none: it is the Program. ----

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Span {
  readonly start: number;
  readonly duration: number;
  readonly fps: number;
}

export type ExportRequest =
  /** Of the scene's time. */
  | ({ readonly format: "png" } & Size)
  | ({ readonly format: "gif" | "mp4" } & Size & Span)
  | ({ readonly format: "glb" } & Span);

export interface ExportOptions {
  readonly load: Loader;
  /** From 0 to 1. */
  readonly onProgress?: (share: number) => void;
  /** It stops the work at once, and the promise is rejected with the signal's reason. */
  readonly signal?: AbortSignal;
}

export interface Exported {
  readonly file: Blob;
  /** What the format could not hold. */
  readonly warnings: readonly Message[];
}
