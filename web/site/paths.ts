// npm runs these scripts in web/.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";

export const siteFolder = resolve(process.env.MM_SITE ?? "../build/web");

export function sourcePath(path: string): string {
  return resolve("..", path);
}

export function readSource(path: string): string {
  return readFileSync(sourcePath(path), "utf8");
}

export function writeSite(path: string, content: string | Uint8Array): void {
  const file = resolve(siteFolder, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}
