import { onlyLatest } from "./latest";
import { debuggerNames } from "./names";
import type { AssemblerApi, ConverterApi, Methods, NamedAssembly, ProjectChange } from "./protocol";
import { Remote } from "./remote";
import type { Assembler, Assembly, EngineFile, Loader, Project } from "./types";

/** The limit on instructions ends an endless loop well before this; a huge model may take as long. */
const PATIENCE = 60;

/** A worker that is started when it is first needed, and again after it has ended. */
class ProjectWorker<Api extends Methods<Api>> {
  #remote: Remote<Api> | null = null;
  #sent: Project["files"] = new Map();

  constructor(
    private readonly load: Loader,
    private readonly script: EngineFile,
    private readonly wasm: EngineFile,
  ) {}

  get remote(): Remote<Api> {
    if (!this.#remote || this.#remote.hasEnded) {
      const { load, script, wasm } = this;
      this.#remote = new Remote({ load, script, wasm, patience: PATIENCE });
      this.#sent = new Map();
    }
    return this.#remote;
  }

  /** Makes a call that brings the worker's copy of the project up to date. */
  ask<Result>(
    project: Project,
    call: (remote: Remote<Api>, change: ProjectChange) => Result,
  ): Result {
    const { remote } = this;
    const changed = [...project.files].filter(
      ([path, contents]) => this.#sent.get(path) !== contents,
    );
    const removed = [...this.#sent.keys()].filter((path) => !project.files.has(path));
    this.#sent = new Map(project.files);
    const files = [...removed.map((path) => [path, null] as const), ...changed];
    return call(remote, { main: project.main, files });
  }

  dispose(): void {
    this.#remote?.end(new DOMException("The assembler was closed.", "AbortError"));
  }
}

function keepNames({ names, ...assembly }: NamedAssembly): Assembly {
  if (assembly.program && names) debuggerNames.set(assembly.program, names);
  return assembly;
}

export function createAssembler(load: Loader): Assembler {
  const small = new ProjectWorker<AssemblerApi>(load, "assembler.js", "studio.wasm");
  const converter = new ProjectWorker<ConverterApi>(load, "converter.js", "converter.wasm");
  let needsReaders = false;

  // Once the converter is there it assembles everything, and the small worker only answers the editor.
  const assemble = onlyLatest(async (project: Project) => {
    const assembly = needsReaders
      ? null
      : await small.ask(project, (remote, change) => remote.call("assemble", change));
    if (assembly) return keepNames(assembly);
    needsReaders = false; // until it proves that it can be loaded
    const converted = await converter.ask(project, (remote, change) =>
      remote.call("assemble", change),
    );
    needsReaders = true;
    return keepNames(converted);
  });

  return {
    assemble,
    complete: (project, file, offset) =>
      small.ask(project, (remote, change) => remote.call("complete", change, file, offset)),
    hover: (project, file, offset) =>
      small.ask(project, (remote, change) => remote.call("hover", change, file, offset)),
    signature: (project, file, offset) =>
      small.ask(project, (remote, change) => remote.call("signature", change, file, offset)),
    definition: (project, file, offset) =>
      small.ask(project, (remote, change) => remote.call("definition", change, file, offset)),
    format: (project, file) =>
      small.ask(project, (remote, change) => remote.call("format", change, file)),
    standardFile: (path) => small.remote.call("standardFile", path),
    importCapture: (name, bytes, options = {}) =>
      converter.remote.call("importCapture", name, bytes, options),
    dispose() {
      small.dispose();
      converter.dispose();
    },
  };
}
