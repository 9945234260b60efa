/** A running WebAssembly module, and the ways in and out that web/c/bridge.h describes. */
import createModule from "emcc-glue";
import { EngineFailure } from "../engine/failure";
import type { Message } from "../engine/types";
import { reportProgress } from "./serve";
import { drawLine, measureLine } from "./shaper";

/** Strings and bytes are copied in for the call. */
export type Operand = number | boolean | string | Uint8Array;

/** The part of emscripten's own library that joins a WebGL context to the C code. */
export interface GlLibrary {
  registerContext(context: WebGL2RenderingContext, attributes: object): number;
  makeContextCurrent(handle: number): boolean;
}

type Exports = Record<`_${string}`, (...operands: number[]) => number> & { GL: GlLibrary };

/** As web/c/bridge.c writes it. */
export interface RawMessage extends Omit<Message, "range" | "fix"> {
  readonly endColumn: number;
  readonly fix: string | null;
}

export function withoutRange({ severity, text, file, line, column }: RawMessage): Message {
  return { severity, text, file, line, column, range: null, fix: null };
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function outOfMemory(): Error {
  return new Error("it ran out of memory");
}

/** What web/c/library.js calls. */
function hostFor(view: (address: number, size: number) => Uint8Array): object {
  return {
    tellProgress: reportProgress,
    measureLine: (text: number, size: number, em: number) =>
      measureLine(decoder.decode(view(text, size)), em),
    drawLine(
      text: number,
      size: number,
      em: number,
      x: number,
      baseline: number,
      cover: number,
      width: number,
      height: number,
    ) {
      const bytes = view(cover, width * height);
      drawLine(decoder.decode(view(text, size)), em, x, baseline, { bytes, width, height });
    },
  };
}

export class Wasm {
  private constructor(
    private readonly exports: Exports,
    private readonly memory: WebAssembly.Memory,
  ) {}

  static async start(binary: ArrayBuffer): Promise<Wasm> {
    const compiled = await WebAssembly.compile(binary).catch((error: unknown) => {
      throw new EngineFailure(
        "unsupported",
        `This browser cannot run the engine, which needs WebAssembly with SIMD (${String(error)}).`,
      );
    });
    let memory: WebAssembly.Memory | undefined;
    const exports = await new Promise((resolve, reject) => {
      const host = hostFor((address, size) => wasm.view(address, size));
      function instantiateWasm(imports: WebAssembly.Imports, receive: (made: object) => void) {
        WebAssembly.instantiate(compiled, imports)
          .then((instance) => {
            memory = Object.values(instance.exports).find(
              (item) => item instanceof WebAssembly.Memory,
            );
            receive(instance);
          })
          .catch(reject);
        return {}; // which says that the exports come later
      }
      createModule({ host, instantiateWasm }).then(resolve, reject);
    });
    if (!memory) throw new Error("its module has no memory");
    const wasm: Wasm = new Wasm(exports as Exports, memory);
    return wasm;
  }

  get gl(): GlLibrary {
    return this.exports.GL;
  }

  /** Calls a function that is marked WEB_EXPORT, or malloc() or free(). */
  call(name: string, ...operands: Operand[]): number {
    const exported = this.exports[`_${name}`];
    if (!exported) throw new Error(`its module has no ${name}()`);
    const copies: number[] = [];
    const numbers = operands.map((operand) => {
      if (typeof operand === "number" || typeof operand === "boolean") return Number(operand);
      const copy = this.copyIn(
        typeof operand === "string" ? encoder.encode(`${operand}\0`) : operand,
      );
      copies.push(copy);
      return copy;
    });
    const result = exported(...numbers);
    for (const copy of copies) this.call("free", copy);
    return result;
  }

  /** Calls a function that replies with JSON, and gives that text. */
  text(name: string, ...operands: Operand[]): string {
    this.call(name, ...operands);
    return decoder.decode(this.#reply());
  }

  /** The caller knows what the function writes. */
  json(name: string, ...operands: Operand[]): unknown {
    return JSON.parse(this.text(name, ...operands));
  }

  /** Calls a function that replies with a file. Null if it fails. */
  file(name: string, ...operands: Operand[]): Uint8Array<ArrayBuffer> | null {
    return this.call(name, ...operands) ? this.#reply().slice() : null;
  }

  takeMessages(): RawMessage[] {
    return this.json("web_take_messages") as RawMessage[];
  }

  takePrints(): string[] {
    return this.json("web_take_prints") as string[];
  }

  allocate(size: number): number {
    const address = this.call("malloc", Math.max(size, 1));
    if (address === 0) throw outOfMemory();
    return address;
  }

  copyIn(bytes: Uint8Array): number {
    const address = this.allocate(bytes.length);
    this.view(address, bytes.length).set(bytes);
    return address;
  }

  /** It lasts until the next call, which may grow the memory. */
  view(address: number, size: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.memory.buffer, address, size);
  }

  #reply(): Uint8Array<ArrayBuffer> {
    const address = this.call("web_reply_bytes");
    if (address === 0) throw outOfMemory();
    return this.view(address, this.call("web_reply_size"));
  }
}
