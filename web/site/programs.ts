// The programs of programs/, each as a work with the files that it needs.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { posix } from "node:path";
import { pack } from "../src/work/archive";
import { type Content, extensionOf, stemOf, type Work } from "../src/work/work";
import { readSource, sourcePath, writeSite } from "./paths";

export const programNames = readdirSync(sourcePath("programs"))
  .filter((file) => extensionOf(file) === "mm")
  .map(stemOf);

/**
 * A work of `main` and all that it names, however indirectly. `given` files outrank the project's.
 * The assembler has std/ built in.
 */
export function gather(
  name: string,
  main: string,
  given: ReadonlyMap<string, string> = new Map(),
): Work {
  const files = new Map<string, Content>();
  const add = (path: string): void => {
    const exists =
      given.has(path) || statSync(sourcePath(path), { throwIfNoEntry: false })?.isFile();
    if (files.has(path) || !exists) return;
    if (extensionOf(path) !== "mm") {
      files.set(path, given.get(path) ?? readFileSync(sourcePath(path)));
      return;
    }
    const text = given.get(path) ?? readSource(path);
    files.set(path, text);
    for (const [, named = ""] of text.matchAll(/"(?!std\/)([\w./-]+\.\w+)"/g)) {
      add(posix.join(posix.dirname(path), named));
    }
  };
  add(main);
  return { name, main, files };
}

/** Puts a work where `#example=` and its name will find it. */
export function publishExample(work: Work): void {
  writeSite(`examples/${work.name}.zip`, pack(work));
}
