// Files that the user drops or chooses: they join the open program, or become another.
import type { Assembler } from "../engine/types";
import { h } from "../ui/dom";
import { attempt, warn } from "../ui/notices";
import { type Entry, readEntry, readZip } from "../work/reading";
import { baseName, extensionOf, folderOf, makeWork, stemOf, withFiles } from "../work/work";
import type { Session } from "./session";
import type { SourcePane } from "./source-pane";

type PathAndFile = readonly [path: string, file: Blob];

/** Where files go. A drop goes "either" way, by what it holds. */
export type Destination = "this program" | "new program" | "either";

const LARGEST_FILE = 500_000_000;

async function filesUnder(entry: FileSystemEntry): Promise<PathAndFile[]> {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: PathAndFile[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return files;
    for (const child of batch) files.push(...(await filesUnder(child)));
  }
}

async function droppedFiles({ items }: DataTransfer): Promise<PathAndFile[]> {
  const lists = [...items].map(async (item): Promise<PathAndFile[]> => {
    const folder = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (folder?.isDirectory) return filesUnder(folder);
    return file ? [[file.name, file]] : [];
  });
  return (await Promise.all(lists)).flat();
}

function mentions(entries: Iterable<Entry>, path: string): boolean {
  const name = `${baseName(path)}"`;
  return [...entries].some(
    ([other, text]) => other !== path && typeof text === "string" && text.includes(name),
  );
}

function isProgram([path]: Entry): boolean {
  return /^mmb?$/.test(extensionOf(path));
}

export class Importer {
  constructor(
    private readonly session: Session,
    private readonly pane: SourcePane,
    private readonly assembler: Assembler,
  ) {
    const { classList } = document.documentElement;
    const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") === true;
    window.addEventListener("dragover", (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      classList.add("dropping");
    });
    window.addEventListener("dragleave", () => classList.remove("dropping"));
    window.addEventListener("drop", (event) => {
      classList.remove("dropping");
      if (!event.dataTransfer || !hasFiles(event)) return;
      event.preventDefault();
      attempt(droppedFiles(event.dataTransfer).then((files) => this.take(files, "either")));
    });
  }

  choose(destination: Destination): void {
    const input = h("input", { type: "file", multiple: true });
    input.onchange = () =>
      attempt(
        this.take(
          [...(input.files ?? [])].map((file) => [file.name, file]),
          destination,
        ),
      );
    input.click();
  }

  private async take(files: readonly PathAndFile[], destination: Destination): Promise<void> {
    const given: Entry[] = [];
    for (const [path, file] of files) {
      if (file.size > LARGEST_FILE)
        throw new Error(`${path} is too large for the playground: over ${LARGEST_FILE / 1e6} MB.`);
      const read =
        extensionOf(path) === "zip" ? await readZip(path, file) : [await readEntry(path, file)];
      if (!Array.isArray(read)) {
        this.session.create(read);
        return;
      }
      given.push(...read);
    }
    const readers = destination === "new program" ? given : [...given, ...this.session.work.files];
    const entries: Entry[] = [];
    for (const entry of given)
      entries.push(mentions(readers, entry[0]) ? entry : await this.convertCapture(entry));
    if (entries.length === 0) return;

    // The program among them is the one that nothing else includes.
    const [main] =
      entries.filter(isProgram).find(([path]) => !mentions(entries, path)) ??
      entries.find(isProgram) ??
      [];
    const isWanted =
      main !== undefined && destination === "either" && mentions(this.session.work.files, main);
    if (main === undefined || isWanted || destination === "this program") await this.add(entries);
    else this.session.create(makeWork(stemOf(main), main, entries));
  }

  /** Motion capture that no `clip` names becomes a program, as `mm import` makes it. */
  private async convertCapture([path, content]: Entry): Promise<Entry> {
    if (extensionOf(path) !== "bvh" || typeof content === "string") return [path, content];
    const { text, messages } = await this.assembler.importCapture(baseName(path), content);
    const lines = messages.map(
      ({ line, text }) => `${path}${line > 0 ? `, line ${line}` : ""}: ${text}`,
    );
    if (text === null) throw new Error(lines.join("\n"));
    if (lines.length > 0) warn(lines.join("\n"));
    return [`${folderOf(path)}${stemOf(path)}.mm`, text];
  }

  /** A file goes beside the one that runs, or takes the place of the one of its name. */
  private async add(entries: readonly Entry[]): Promise<void> {
    const { work } = this.session;
    const place = (path: string) =>
      [...work.files.keys()].find((other) => baseName(other) === path) ??
      folderOf(work.main) + path;
    const placed = entries.map(([path, content]): Entry => [place(path), content]);
    const replaced = placed.map(([path]) => path).filter((path) => work.files.has(path));
    const { name, main, files } = withFiles(work, placed);
    this.session.editUndoably(makeWork(name, main, [...files]), `Replaced ${replaced.join(", ")}.`);

    // What the program does not use yet is shown, with the line that would use it.
    const unused = placed.map(([path]) => path).filter((path) => !mentions(files, path));
    const shown = unused.find((path) => /\.(obj|gltf|glb|stl|ply)$/i.test(path)) ?? unused[0];
    if (shown !== undefined) await this.pane.reveal(shown);
  }
}
