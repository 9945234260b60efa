/** The worker assembler.js. */
import type { AssemblerApi, ProjectChange } from "../engine/protocol";
import type { Completions, Range, Signature } from "../engine/types";
import { Lines } from "./positions";
import { ProjectCopy } from "./project";
import { serve } from "./serve";
import { Wasm } from "./wasm";

/** As web/c/editor.c replies: its range is two positions. */
type Found<Rest> = (Rest & { range: [number, number, number, number] }) | null;

serve<AssemblerApi>(async (binary) => {
  const wasm = await Wasm.start(binary);
  const project = new ProjectCopy(wasm);

  function standardFile(path: string): string | null {
    return wasm.json("web_standard_file", path) as string | null;
  }

  function linesOf(file: string): Lines {
    return new Lines(project.texts.get(file) ?? standardFile(file) ?? "");
  }

  function ask(question: string, change: ProjectChange, file: string, offset: number): unknown {
    project.apply(change);
    return wasm.json(question, file, ...linesOf(file).position(offset));
  }

  function rangeIn(file: string, { range }: NonNullable<Found<object>>): Range {
    const lines = linesOf(file);
    return { from: lines.offset(range[0], range[1]), to: lines.offset(range[2], range[3]) };
  }

  return {
    assemble(change) {
      project.apply(change);
      const assembly = project.assemble();
      return wasm.call("web_wanted_readers") ? null : assembly;
    },
    complete(change, file, offset) {
      const found = ask("web_complete", change, file, offset) as Found<
        Pick<Completions, "options">
      >;
      return found && { ...rangeIn(file, found), options: found.options };
    },
    hover(change, file, offset) {
      const found = ask("web_hover", change, file, offset) as Found<
        Record<"signature" | "help" | "facts", string>
      >;
      if (!found) return null;
      const help = [found.help, found.facts].filter(Boolean).join("\n");
      return { ...rangeIn(file, found), signature: found.signature, help };
    },
    signature: (change, file, offset) =>
      ask("web_signature", change, file, offset) as Signature | null,
    definition(change, file, offset) {
      const found = ask("web_definition", change, file, offset) as Found<{ file: string }>;
      return found && { ...rangeIn(found.file, found), file: found.file };
    },
    format(change, file) {
      project.apply(change);
      const bytes = new TextEncoder().encode(project.texts.get(file) ?? "");
      return project.texts.has(file)
        ? (wasm.json("web_format", file, bytes, bytes.length) as string | null)
        : null;
    },
    standardFile,
  };
});
