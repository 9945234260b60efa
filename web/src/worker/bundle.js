// Makes the engine's files: each worker as one classic script, beside its WebAssembly.
// Usage: node bundle.js FOLDER_OF_MODULES OUT
import { copyFile, mkdir } from "node:fs/promises";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const [modules = "", out = ""] = process.argv.slice(2).map((path) => resolve(path));
const MODULE_OF_WORKER = { studio: "studio", film: "studio", assembler: "assembler" };

await mkdir(out, { recursive: true });
await copyFile(join(modules, "font.ttf"), join(out, "font.ttf"));
for (const [worker, module] of Object.entries(MODULE_OF_WORKER)) {
  await copyFile(join(modules, `${module}.wasm`), join(out, `${module}.wasm`));
  await build({
    entryPoints: [fileURLToPath(new URL(`${worker}.ts`, import.meta.url))],
    outfile: join(out, `${worker}.js`),
    alias: { "emcc-glue": join(modules, `${module}.js`) },
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
  });
}
