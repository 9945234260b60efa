// A user's program with all its files, and the rules for their paths.
import type { Project } from "../engine/types";

export type Content = string | Uint8Array;

/** It is never changed: an edit makes another. */
export interface Work extends Project {
  readonly name: string;
}

export const LONGEST_NAME = 100;
const LONGEST_PATH = 250;
const MOST_FILES = 1000;

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** With its closing slash, or "". */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

export function stemOf(path: string): string {
  return baseName(path).replace(/\.[^.]*$/, "");
}

/** In lower case, without the dot. */
export function extensionOf(path: string): string {
  return /\.([^./]*)$/.exec(path)?.[1]?.toLowerCase() ?? "";
}

/** How the file `from` names the file `to`. */
export function relativePath(from: string, to: string): string {
  let up = "";
  let folder = folderOf(from);
  for (; !to.startsWith(folder); up += "../") folder = folderOf(folder.slice(0, -1));
  return up + to.slice(folder.length);
}

/** Throws unless the path stays inside the work's folder, on any system that unpacks it. */
export function checkPath(path: string): void {
  const leaves = path.split("/").some((part) => part === "" || part === "." || part === "..");
  if (leaves || path.length > LONGEST_PATH || /[\\\p{Cc}]|^[a-z]:/iu.test(path)) {
    throw new Error(
      `“${path.slice(0, 60)}” cannot name a file. Use a name such as arm.mm or parts/arm.mm.`,
    );
  }
}

/** The editor has one kind of line end, and the assembler's offsets must agree with it. */
export function cleanText(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** Makes a work of what came from outside the page, or throws an Error that says what is wrong. */
export function makeWork(
  name: unknown,
  main: unknown,
  entries: readonly (readonly [string, Content])[],
): Work {
  if (entries.length > MOST_FILES) throw new Error(`It has more than ${MOST_FILES} files.`);
  const files = new Map<string, Content>();
  for (const [path, content] of entries) {
    checkPath(path);
    files.set(path, typeof content === "string" ? cleanText(content) : content);
  }
  if (typeof main !== "string" || !files.has(main)) throw new Error("The file to run is missing.");
  return {
    name: (typeof name === "string" && name.slice(0, LONGEST_NAME)) || stemOf(main),
    main,
    files,
  };
}

export function withFiles(work: Work, added: Iterable<readonly [string, Content]>): Work {
  return { ...work, files: new Map([...work.files, ...added]) };
}

export function withoutFile(work: Work, path: string): Work {
  return { ...work, files: new Map([...work.files].filter(([other]) => other !== path)) };
}

export function withRenamedFile(work: Work, from: string, to: string): Work {
  const rename = (path: string) => (path === from ? to : path);
  const files = new Map([...work.files].map(([path, content]) => [rename(path), content]));
  return { ...work, main: rename(work.main), files };
}

/** For reading JSON from outside: the fields of an object, and none of anything else. */
export function fieldsOf(value: unknown): Partial<Record<string, unknown>> {
  return typeof value === "object" && value !== null ? value : {};
}
