/** What passes between the page and its workers. */
import type {
  CaptureOptions,
  Command,
  Completions,
  Definition,
  EngineFile,
  Exported,
  ExportRequest,
  FailureKind,
  Hover,
  Line,
  Message,
  Program,
  RunOptions,
  RunResult,
  Scene,
  Signature,
  Span,
  StudioState,
  Assembly,
} from "./types";

export type Methods<Api> = { [Name in keyof Api]: (...operands: never[]) => unknown };

export type ToWorker =
  | { readonly wasm: ArrayBuffer }
  | { readonly method: string; readonly operands: readonly unknown[] }
  | { readonly file: ArrayBuffer | null };

export type FromWorker =
  | { readonly result: unknown }
  | { readonly failure: FailureKind; readonly text: string }
  | { readonly progress: number }
  | { readonly wants: EngineFile }
  | { readonly wake: true };

// ---- assembler.js and converter.js ----

/** How the project differs from the one that this worker last heard of. Null removes a file. */
export interface ProjectChange {
  readonly main: string;
  readonly files: readonly (readonly [path: string, contents: string | Uint8Array | null])[];
}

export interface NamedAssembly extends Assembly {
  /** See web/c/names.h. */
  readonly names: Uint8Array | null;
}

export interface AssemblerApi {
  /** Null if the program names a texture or a model, which only the converter can read. */
  assemble(change: ProjectChange): NamedAssembly | null;
  complete(change: ProjectChange, file: string, offset: number): Completions | null;
  hover(change: ProjectChange, file: string, offset: number): Hover | null;
  signature(change: ProjectChange, file: string, offset: number): Signature | null;
  definition(change: ProjectChange, file: string, offset: number): Definition | null;
  format(change: ProjectChange, file: string): string | null;
  standardFile(path: string): string | null;
}

export interface ConverterApi {
  assemble(change: ProjectChange): NamedAssembly;
  importCapture(
    name: string,
    bytes: Uint8Array,
    options: CaptureOptions,
  ): { text: string | null; messages: Message[] };
  exportGlb(scene: Scene, span: Span): Exported;
}

// ---- film.js ----

export type FilmRequest = Exclude<ExportRequest, { format: "glb" }>;

export interface FilmApi {
  film(scene: Scene, request: FilmRequest): Promise<Exported>;
}

// ---- studio.js ----

/** From the picture's own listeners. Buttons have their names in the language. */
export type Input =
  | { readonly do: "point"; readonly x: number; readonly y: number }
  | { readonly do: "press"; readonly key: string; readonly shift: boolean }
  | { readonly do: "release"; readonly key: string; readonly mayClick: boolean }
  | { readonly do: "capture"; readonly on: boolean }
  | { readonly do: "motion"; readonly right: number; readonly down: number };

export interface Run extends RunOptions {
  readonly do: "run";
  readonly program: Program;
  readonly names: Uint8Array | undefined;
}

export type Order = Command | Input | Run;

/** In the screen's own pixels. `em` is the height of the gizmos' text. */
export interface PictureSize {
  readonly width: number;
  readonly height: number;
  readonly em: number;
}

/** See mm_gizmo. */
export interface Gizmo {
  readonly kind: "line" | "triangle" | "disc" | "label";
  readonly points: readonly [number, number, number, number, number, number];
  readonly color: number;
  readonly size: number;
  readonly text: string;
  readonly across: number;
}

export interface Update {
  /** Of the Run among the orders, if there was one. */
  readonly ran: RunResult | null;
  /** Null until the first picture; after that, the parts that have changed. */
  readonly changes: (Partial<StudioState> & { readonly gizmos?: readonly Gizmo[] }) | null;
  /** Null if the last one still serves. */
  readonly picture: ImageBitmap | null;
  /** It wants another update, even with no orders. */
  readonly isBusy: boolean;
  readonly picked: Line | null;
  readonly prints: readonly string[];
  readonly notice: string | null;
  /** What went wrong without ending the worker. */
  readonly trouble: { readonly kind: FailureKind; readonly text: string } | null;
}

export interface StudioApi {
  /** Obeys the orders, lets that many seconds pass, and draws. */
  update(orders: readonly Order[], size: PictureSize, seconds: number): Promise<Update>;
  source(file: string): string | null;
  scene(): Omit<Scene, "program"> | null;
}
