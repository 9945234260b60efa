// Work that is saved in the browser. Each has a record of JSON in localStorage, which is written
// at once, so that no keystroke is lost however the tab ends. Large files go to IndexedDB.
// Records are kept for good: a change of form takes a new `format`, and the old stay readable.
import { readLargeFile, writeLargeFiles } from "./large-files";
import { type Content, makeWork, type Work } from "./work";

const PREFIX = "motionmachine.work.";
const FORMAT = 1;
const LONGEST_TEXT_IN_RECORD = 100_000;

interface WorkRecord {
  readonly format: number;
  readonly name: string;
  readonly main: string;
  /** In milliseconds since 1970. */
  readonly modified: number;
  /** A file with no text is a large one. */
  readonly files: readonly { readonly path: string; readonly text?: string }[];
}

export interface Summary {
  readonly id: string;
  readonly name: string;
  readonly modified: number;
}

function isLarge(content: Content): boolean {
  return typeof content !== "string" || content.length > LONGEST_TEXT_IN_RECORD;
}

function parseRecord(json: string | null): WorkRecord | null {
  try {
    const record = JSON.parse(json ?? "") as WorkRecord;
    return record.format === FORMAT && Array.isArray(record.files) ? record : null;
  } catch {
    return null;
  }
}

/** The latest first. It is empty where the browser forbids storage. */
export function listSaved(): Summary[] {
  let entries: [string, string][];
  try {
    entries = Object.entries<string>(localStorage);
  } catch {
    return [];
  }
  return entries
    .filter(([key]) => key.startsWith(PREFIX))
    .map(([key, json]) => {
      const { name, modified } = parseRecord(json) ?? { name: "(unreadable)", modified: 0 };
      return { id: key.slice(PREFIX.length), name, modified };
    })
    .sort((a, b) => b.modified - a.modified);
}

export async function deleteSaved(id: string): Promise<void> {
  const large = parseRecord(localStorage.getItem(PREFIX + id))?.files.filter(
    ({ text }) => text === undefined,
  );
  localStorage.removeItem(PREFIX + id);
  await writeLargeFiles(id, new Map(large?.map(({ path }) => [path, null])));
}

/** The place of one work in storage, as one tab knows it. */
export class Slot {
  private record: string | null = null;
  private largeFiles = new Map<string, Content>();

  /** With no id, it is a new and empty place. */
  constructor(readonly id = crypto.getRandomValues(new Uint32Array(2)).join("-")) {}

  /** Whether another tab has written or deleted it since this one last looked. */
  get isChangedElsewhere(): boolean {
    return this.record !== null && localStorage.getItem(PREFIX + this.id) !== this.record;
  }

  /** `lost` names the large files that the browser no longer has. */
  async read(): Promise<{ work: Work; lost: string[] }> {
    this.record = localStorage.getItem(PREFIX + this.id);
    const record = parseRecord(this.record);
    if (!record)
      throw new Error("That program was deleted, is damaged, or was saved by a newer playground.");
    const entries: [string, Content][] = [];
    const lost = [];
    for (const { path, text } of record.files) {
      const content = text ?? (await readLargeFile(this.id, path));
      if (content === undefined) lost.push(path);
      else entries.push([path, content]);
    }
    this.largeFiles = new Map(entries.filter(([, content]) => isLarge(content)));
    return { work: makeWork(record.name, record.main, entries), lost };
  }

  /** The record is stored before this returns; the promise waits for the large files. */
  async write({ name, main, files }: Work): Promise<void> {
    const list = [...files].map(([path, content]) =>
      isLarge(content) ? { path } : { path, text: content },
    );
    const record = JSON.stringify({
      format: FORMAT,
      name,
      main,
      modified: Date.now(),
      files: list,
    });
    localStorage.setItem(PREFIX + this.id, record);
    this.record = record;

    const before = this.largeFiles;
    const after = new Map([...files].filter(([, content]) => isLarge(content)));
    const changes = new Map<string, Content | null>();
    for (const path of new Set([...before.keys(), ...after.keys()])) {
      if (before.get(path) !== after.get(path)) changes.set(path, after.get(path) ?? null);
    }
    this.largeFiles = after;
    try {
      await writeLargeFiles(this.id, changes);
    } catch (error) {
      this.largeFiles = before; // so that the next write tries them again
      throw error;
    }
  }
}
