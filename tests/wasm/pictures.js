// Pictures of 160x120, as the bytes of PNG files. The page decodes them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { nativeMm, root } from "./browser.js";

/** Gives `work` a folder that is removed afterwards. */
export function inScratch(work) {
  const folder = mkdtempSync(join(tmpdir(), "mm-wasm-"));
  try {
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** `program` is a path in the repository, or source text. */
export function nativePicture(program, ...options) {
  return inScratch((folder) => {
    const [source, picture] = [join(folder, "main.mm"), join(folder, "picture.png")];
    const isText = program.includes("\n");
    if (isText) writeFileSync(source, program);
    execFileSync(
      nativeMm,
      ["render", isText ? source : program, "-o", picture, "--size", "160x120", ...options],
      {
        cwd: root,
      },
    );
    return readFileSync(picture);
  });
}

/** Of the colours' levels, from 0 to 255: the mean difference, and the share that is far off. */
export function difference(page, first, second) {
  return page.evaluate(
    async (files) => {
      const [a, b] = await Promise.all(
        files.map(async (bytes) => {
          const image = await createImageBitmap(new Blob([bytes]));
          const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
          pen.drawImage(image, 0, 0);
          return pen.getImageData(0, 0, image.width, image.height).data.filter((_, i) => i % 4 < 3);
        }),
      );
      if (a.length !== b.length) throw new Error("the sizes differ");
      const gaps = Array.from(a, (level, i) => Math.abs(level - b[i]));
      const far = gaps.filter((gap) => gap > 8).length;
      return { mean: gaps.reduce((sum, gap) => sum + gap) / gaps.length, far: far / gaps.length };
    },
    [new Uint8Array(first), new Uint8Array(second)],
  );
}

/** One driver draws both, but the two C libraries round a few of the renderer's sines differently. */
export async function assertSamePicture(page, first, second) {
  const found = await difference(page, first, second);
  assert.ok(
    found.mean < 0.05 && found.far < 0.001,
    `the pictures differ: ${JSON.stringify(found)}`,
  );
}
