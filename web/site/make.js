// Makes the static site in build/web, around the WebAssembly that web/build has put there.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const web = fileURLToPath(new URL("..", import.meta.url));
const out = process.argv[2] ?? `${web}../build/web`;
const common = { absWorkingDir: web, bundle: true, minify: true, target: "es2022", outdir: out };

// The worker is a classic script, since a page opened from disk cannot start a module.
if (existsSync(`${web}src/worker/main.ts`)) {
  await build({ ...common, entryPoints: { worker: "src/worker/main.ts" }, format: "iife" });
}
