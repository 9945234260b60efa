/** A worker's copy of the project. */
import type { NamedAssembly, ProjectChange } from "../engine/protocol";
import type { Message } from "../engine/types";
import { Lines } from "./positions";
import { handOver } from "./serve";
import { outOfMemory, type RawMessage, type Wasm, withoutRange } from "./wasm";

export class ProjectCopy {
  readonly texts = new Map<string, string>();

  constructor(private readonly wasm: Wasm) {}

  apply(change: ProjectChange): void {
    const { wasm } = this;
    if (!wasm.call("web_set_main", change.main)) throw outOfMemory();
    for (const [path, contents] of change.files) {
      this.texts.delete(path);
      if (typeof contents === "string") this.texts.set(path, contents);
      const bytes = typeof contents === "string" ? new TextEncoder().encode(contents) : contents;
      if (!bytes) wasm.call("web_remove_file", path);
      else if (!wasm.call("web_put_file", path, bytes, bytes.length)) throw outOfMemory();
    }
  }

  assemble(): NamedAssembly {
    const program = this.wasm.file("web_assemble");
    if (program) handOver(program.buffer);
    const lines = new Map<string, Lines>();
    const messages = this.wasm.takeMessages().map((message) => {
      const { file } = message;
      const text = file === null || message.endColumn === 0 ? undefined : this.texts.get(file);
      if (file === null || text === undefined) return withoutRange(message);
      const found = lines.get(file) ?? new Lines(text);
      lines.set(file, found);
      return withRange(message, found);
    });
    return {
      program,
      names: program && this.wasm.file("web_take_names"),
      messages,
      prints: this.wasm.takePrints(),
    };
  }
}

function withRange(message: RawMessage, lines: Lines): Message {
  const from = lines.offsetOfColumn(message.line - 1, message.column);
  const to = lines.offsetOfColumn(message.line - 1, message.endColumn);
  const insert = message.fix;
  const title = insert ? `Write '${insert}'` : "Remove it";
  const fix = insert === null ? null : { from, to, insert, title };
  return { ...withoutRange(message), range: { from, to }, fix };
}
