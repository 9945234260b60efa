import { EngineFailure } from "./failure";
import type { EngineFile, Loader } from "./types";

/** Loads the engine's files from a folder of the site, each only once. */
export function fetchFrom(folder: string | URL): Loader {
  const base = new URL(folder, document.baseURI);
  const files = new Map<EngineFile, Promise<ArrayBuffer>>();

  async function download(file: EngineFile): Promise<ArrayBuffer> {
    try {
      const response = await fetch(new URL(file, base));
      if (!response.ok) throw new Error(`status ${response.status}`);
      return await response.arrayBuffer();
    } catch (error) {
      files.delete(file); // so that the next request tries again
      throw error;
    }
  }

  return (file) => {
    const bytes = files.get(file) ?? download(file);
    files.set(file, bytes);
    return bytes;
  };
}

/** Calls any Loader, and turns whatever goes wrong into a Failure. */
export async function loadFile(load: Loader, file: EngineFile): Promise<ArrayBuffer> {
  try {
    return await load(file);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    throw new EngineFailure("download", `${file} could not be loaded (${cause}).`);
  }
}
