// Makes the engine's files: each worker as one classic script, beside its WebAssembly.
// Usage: node bundle.js FOLDER_OF_MODULES OUT
import { copyFile, mkdir } from "node:fs/promises";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const [modules = "", out = ""] = process.argv.slice(2).map((path) => resolve(path));
const WORKERS = [
  { name: "studio", entry: "studio", module: "studio" },
  { name: "assembler", entry: "assembler", module: "studio" },
  { name: "film", entry: "film", module: "studio" },
  { name: "converter", entry: "converter", module: "converter" },
  { name: "player", entry: "studio", module: "player" },
];

await mkdir(out, { recursive: true });
await copyFile(join(modules, "font.ttf"), join(out, "font.ttf"));
for (const { name, entry, module } of WORKERS) {
  await copyFile(join(modules, `${module}.wasm`), join(out, `${module}.wasm`));
  await build({
    entryPoints: [fileURLToPath(new URL(`${entry}.ts`, import.meta.url))],
    outfile: join(out, `${name}.js`),
    alias: { "emcc-glue": join(modules, `${module}.js`) },
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
  });
}
