// In WebAssembly, the assembler, the readers and the VM give the very bytes that they do natively.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { after, test } from "node:test";
import { nativeMm, root, wasmMm } from "./browser.js";

const scratch = mkdtempSync(join(tmpdir(), "mm-wasm-"));
after(() => rmSync(scratch, { recursive: true }));

const options = { cwd: root, encoding: "utf8", maxBuffer: 1 << 28 };
const native = (...words) => spawnSync(nativeMm, words, options);
const wasm = (...words) => spawnSync(process.execPath, [wasmMm, ...words], options);

function filesIn(folder, pattern) {
  const found = execFileSync("find", [folder, "-type", "f"], options).split("\n");
  return found.filter((path) => pattern.test(path)).sort();
}

function assertSameBytecode(source) {
  const [ours, theirs] = ["wasm.mmb", "native.mmb"].map((name) => join(scratch, name));
  const made = wasm("asm", source, "-o", ours);
  assert.equal(made.status, 0, made.stderr);
  assert.equal(made.stderr, native("asm", source, "-o", theirs).stderr);
  assert.ok(readFileSync(ours).equals(readFileSync(theirs)), `the .mmb of ${source} differs`);
}

const programs = [
  ...readdirSync(join(root, "programs")).map((name) => `programs/${name}`),
  ...filesIn("tests/cli/instructions", /./),
].filter((path) => path.endsWith(".mm"));

test("every golden test passes", () => {
  const folders = ["programs", "tests/cli"];
  const count = folders.flatMap((folder) => filesIn(folder, /\.golden$/)).length;
  const result = wasm("test", ...folders);
  assert.match(
    result.stdout,
    new RegExp(`^${count} passed, 0 failed$`, "m"),
    result.stdout + result.stderr,
  );
});

for (const program of programs) {
  test(`${program} has the same bytecode and JSON trace`, () => {
    assertSameBytecode(program);
    const smaller = program.endsWith("/crowd.mm") ? ["--set", "figures=200"] : [];
    const words = ["trace", program, "--json", "--time", "0,1.37", ...smaller];
    const [ours, theirs] = [wasm(...words), native(...words)];
    assert.equal(ours.status, 0, ours.stderr);
    assert.ok(ours.stdout.length > 0 && ours.stdout === theirs.stdout, "the traces differ");
  });
}

const samples = process.env.MM_SAMPLE_DATA;
const skip = !(samples && existsSync(samples)) && "MM_SAMPLE_DATA names no folder";

test("other people's models and pictures give the same bytecode", { skip }, () => {
  const source = join(scratch, "samples.mm");
  const files = ["gltf", "mesh", "image"].flatMap((folder) =>
    filesIn(
      join(samples, folder),
      folder === "image" ? /\.(png|jpg)$/ : /\.(gltf|glb|obj|stl|ply)$/,
    ),
  );
  let compared = 0;
  for (const file of files) {
    const word = /\.(png|jpg)$/.test(file) ? "texture" : "mesh";
    writeFileSync(source, `${word} sample = "${relative(scratch, file)}"\n`);
    const needsLibrary = /draco|meshopt|webp/i.test(readFileSync(file, "latin1"));
    if (needsLibrary || native("check", source).status !== 0) continue;
    assert.doesNotThrow(() => assertSameBytecode(source), file);
    compared++;
  }
  assert.ok(compared > files.length / 2);
});
