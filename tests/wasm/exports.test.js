// Each file that the browser saves, read back by another program.
/* global engine */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { nativeMm, startBrowser } from "./browser.js";
import { assertSamePicture, difference, inScratch, nativePicture } from "./pictures.js";

const PROGRAM = `duration 1
param size = 0.5, 0, 2
color 1, 0.4, 0.1
rotate z 3*t
translate x 1
drawSphere size
text 0.02, 0.02, 0.15, "t = {}", floor(10*t)
`;
const SET = ["--set", "size=0.75"];
const SIZE = { width: 160, height: 120 };
const SPAN = { start: 0, duration: 1, fps: 12 };

const browser = await startBrowser();
after(() => browser.close());
const page = await browser.open();
await page.evaluate(async (text) => {
  engine.studio.command({ do: "set", name: "size", value: 0.75 });
  await engine.run(text, { time: 0.5, paused: true });
}, PROGRAM);

const save = async (request) => (await page.evaluate((r) => engine.exportBytes(r), request)).bytes;

/** A film's count of frames, its length, and its seventh frame as a PNG. */
function readFilm(bytes) {
  return inScratch((folder) => {
    const film = join(folder, "film");
    writeFileSync(film, bytes);
    const probe = "-v error -count_frames -show_entries stream=nb_read_frames,duration -of json";
    const [stream] = JSON.parse(execFileSync("ffprobe", [...probe.split(" "), film])).streams;
    const pick = "-vf select=eq(n\\,6) -frames:v 1 -f image2pipe -c:v png -";
    const picture = execFileSync("ffmpeg", ["-v", "error", "-i", film, ...pick.split(" ")]);
    return { count: Number(stream.nb_read_frames), seconds: Number(stream.duration), picture };
  });
}

test("a PNG has the time and the sliders", async () => {
  await assertSamePicture(
    page,
    await save({ format: "png", ...SIZE }),
    nativePicture(PROGRAM, "--time", "0.5", ...SET),
  );
});

for (const format of ["gif", "mp4"]) {
  test(`a film as ${format} has every frame, in its place`, async () => {
    const { count, seconds, picture } = readFilm(await save({ format, ...SIZE, ...SPAN }));
    assert.equal(count, 12);
    assert.ok(Math.abs(seconds - 1) < 0.011, `${seconds} s`);
    const right = await difference(page, picture, nativePicture(PROGRAM, "--time", "0.5", ...SET));
    const next = await difference(
      page,
      picture,
      nativePicture(PROGRAM, "--time", `${7 / 12}`, ...SET),
    );
    assert.ok(right.mean < 3 && next.mean > 1.5 * right.mean, JSON.stringify({ right, next }));
  });
}

test("a .glb and a .mmb are the desktop's, byte for byte", async () => {
  const glb = await save({ format: "glb", ...SPAN });
  const mmb = await page.evaluate(async () => (await engine.studio.scene()).program);
  inScratch((folder) => {
    const mm = (...words) => execFileSync(nativeMm, words, { cwd: folder, stdio: "ignore" });
    writeFileSync(join(folder, "main.mm"), PROGRAM);
    mm("export", "main.mm", "-o", "scene.glb", "--fps", "12", ...SET);
    mm("asm", "main.mm", "-o", "main.mmb");
    assert.ok(readFileSync(join(folder, "scene.glb")).equals(glb), "the .glb differs");
    assert.ok(readFileSync(join(folder, "main.mmb")).equals(mmb), "the .mmb differs");
  });
});

test("long work tells its progress, and can be cancelled", async () => {
  for (const format of ["mp4", "glb"]) {
    const [share, outcome] = await page.evaluate(
      async (request) => {
        const control = new AbortController();
        let told = 0;
        const onProgress = (share) => (told = share) > 0 && control.abort();
        const failure = await engine
          .exportBytes(request, { onProgress, signal: control.signal })
          .catch((e) => e);
        return [told, failure.name];
      },
      { format, ...SIZE, start: 0, duration: 3000, fps: 30 },
    );
    assert.ok(share > 0 && share < 1);
    assert.equal(outcome, "AbortError");
  }
});

test("a PNG is of the view that the user has turned to", async () => {
  await page.evaluate(async (text) => {
    engine.studio.command({ do: "orbit", right: 0.3, down: 0.1 });
    await engine.run(text);
  }, PROGRAM);
  await assertSamePicture(page, await save({ format: "png", ...SIZE }), await page.screenshot());
});

test("what cannot be done is refused, with the reason", async () => {
  await assert.rejects(save({ format: "mp4", ...SPAN, width: 161, height: 120 }), /even width/);
  await assert.rejects(save({ format: "png", width: NaN, height: 1 }), /whole numbers/);
  await assert.rejects(
    save({ format: "gif", ...SIZE, ...SPAN, duration: 1e9 }),
    /over 100000 frames/,
  );
  await page.evaluate(() => engine.run("\ndrawSphere 1/(t < 0.6)\n"));
  await assert.rejects(
    save({ format: "gif", ...SIZE, ...SPAN }),
    /stopped at main\.mm:2: .*infinity/,
  );
});
