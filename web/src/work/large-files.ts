// Assets and very long texts of saved work, in IndexedDB, each under the key [work's id, path].
import type { Content } from "./work";

const TABLE = "files";
let database: Promise<IDBDatabase> | null = null;

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("The browser's storage failed."));
  });
}

async function openTable(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  if (!database) {
    const request = indexedDB.open("motionmachine", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
    database = resultOf(request);
  }
  return (await database).transaction(TABLE, mode).objectStore(TABLE);
}

export async function readLargeFile(id: string, path: string): Promise<Content | undefined> {
  return resultOf((await openTable("readonly")).get([id, path]) as IDBRequest<Content | undefined>);
}

/** Makes all the changes or none. Null deletes a file. */
export async function writeLargeFiles(
  id: string,
  changes: ReadonlyMap<string, Content | null>,
): Promise<void> {
  if (changes.size === 0) return;
  const table = await openTable("readwrite");
  for (const [path, content] of changes) {
    if (content === null) table.delete([id, path]);
    else table.put(content, [id, path]);
  }
  await new Promise((resolve, reject) => {
    table.transaction.oncomplete = resolve;
    table.transaction.onabort = () =>
      reject(table.transaction.error ?? new Error("The browser's storage failed."));
  });
}
