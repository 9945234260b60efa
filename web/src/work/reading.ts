// Files from outside, as entries of a work.
import { messageOf } from "../ui/notices";
import { cleanText, type Content, extensionOf, makeWork, type Work } from "./work";

export type Entry = readonly [path: string, content: Content];

/** Unlike TextDecoder, FileReader heeds the byte-order mark of UTF-16. */
function readText(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(cleanText(reader.result as string));
    reader.onerror = () => reject(reader.error ?? new Error("It cannot be read."));
    reader.readAsText(blob);
  });
}

/** Source becomes text, to be edited; any other file stays as its bytes. */
export async function readEntry(path: string, blob: Blob): Promise<Entry> {
  return [
    path,
    extensionOf(path) === "mm" ? await readText(blob) : new Uint8Array(await blob.arrayBuffer()),
  ];
}

/** Gives the work that the playground packed, or else the plain files of someone's archive. */
export async function readZip(name: string, zip: Blob): Promise<Work | Entry[]> {
  const { unpack } = await import("./archive");
  try {
    const { files, manifest } = unpack(new Uint8Array(await zip.arrayBuffer()));
    const entries = await Promise.all(
      files.map(([path, bytes]) => readEntry(path, new Blob([bytes.slice()]))),
    );
    return manifest ? makeWork(manifest.name, manifest.main, entries) : entries;
  } catch (error) {
    throw new Error(`${name} cannot be opened as a ZIP file: ${messageOf(error)}`);
  }
}

/** Fetches a file of this site. */
export async function fetchFile(path: string): Promise<Blob> {
  const response = await fetch(path).catch(() => null);
  if (!response?.ok)
    throw new Error(`${path} could not be fetched. Check the address and the connection.`);
  return response.blob();
}

/** A program of the gallery. */
export async function fetchExample(name: string): Promise<Work> {
  const work = /^[\w-]+$/.test(name)
    ? await readZip(name, await fetchFile(`examples/${name}.zip`))
    : [];
  if (Array.isArray(work))
    throw new Error(`The gallery has no program called “${name.slice(0, 60)}”.`);
  return work;
}
