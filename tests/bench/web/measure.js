// Measures the site in build/web, in Chromium: node measure.js BUILD [PART...]
/* global engine */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { bundle, nativeMm, root, site, startBrowser } from "../../wasm/browser.js";
import { inScratch } from "../../wasm/pictures.js";

const [build, ...parts] = process.argv.slice(2);
const HUMANOID = join(root, "programs/humanoid.mm");
const CROWD = join(root, "programs/crowd.mm");
const ROUNDS = 5;

const json = (program, ...words) => JSON.parse(execFileSync(program, words.map(String)));
const kilobytes = (bytes) => `${Math.round(bytes / 1000)} KB`;
const median = (list) => [...list].sort((a, b) => a - b)[Math.floor(list.length / 2)];
const ms = (time) => `${time.toFixed(2)} ms`;

function printTable(heading, rows) {
  for (const row of [heading, heading.map(() => "---"), ...rows])
    console.log(`| ${row.join(" | ")} |`);
  console.log();
}

/** All that a first visit asks for until the first picture, even what that does not wait for. */
async function sizes({ browser }) {
  const page = await browser.newPage();
  const files = [];
  await page.route("**/*", (route) => {
    const path = new URL(route.request().url()).pathname.slice(1) || "index.html";
    const body = readFileSync(join(site, path));
    files.push([path, extname(path) === ".png" ? body.length : gzipSync(body).length]);
    return route.fulfill({ path: join(site, path) });
  });
  await page.goto("http://127.0.0.1/", { waitUntil: "commit" });
  await page.waitForSelector("html[data-ready]", { state: "attached", timeout: 120_000 });
  const rows = files.map(([path, size]) => [path, kilobytes(size)]);
  const total = files.reduce((sum, [, size]) => sum + size, 0);
  await page.close();
  const oneFile = inScratch((folder) => {
    execFileSync(nativeMm, ["export", HUMANOID, "-o", join(folder, "a.html")]);
    return readFileSync(join(folder, "a.html")).length;
  });
  printTable(["before the first picture", "gzipped"], [...rows, ["in all", kilobytes(total)]]);
  printTable(["one HTML file", "size"], [["the humanoid", kilobytes(oneFile)]]);
}

/** From the editor's call until the worker has issued the last draw call. */
async function keystroke(chromium) {
  const page = await chromium.open({ isolated: true });
  const text = readFileSync(HUMANOID, "utf8");
  await page.evaluate((text) => engine.run(text, { time: 1, paused: true }), text);
  const worker = await chromium.workerNamed(page, "studio.js");
  await worker.evaluate(() => {
    const { prototype } = WebGL2RenderingContext;
    self.drawnAt = [];
    for (const name of Object.keys(prototype).filter((name) => /^draw(Arr|Elem)/.test(name))) {
      const draw = prototype[name];
      prototype[name] = function (...operands) {
        draw.apply(this, operands);
        self.drawnAt.push(performance.timeOrigin + performance.now());
      };
    }
  });
  const [native, web, assembling] = [[], [], []];
  for (let round = 0; round < ROUNDS; round++) {
    native.push(...json(join(build, "tests/bench/web/bench_keystroke"), HUMANOID, 40));
    const edits = await page.evaluate(async (text) => {
      const now = () => performance.timeOrigin + performance.now();
      const found = [];
      for (let i = 0; i < 40; i++) {
        const typed = now();
        const { program } = await engine.assembler.assemble(
          engine.project(`${text}translate x ${i}\n`),
        );
        const assembled = now();
        if (!(await engine.studio.run(program)).shown) throw new Error("the edit was not shown");
        found.push({ typed, assembled, shown: now() });
      }
      return found;
    }, text);
    const drawnAt = await worker.evaluate(() => self.drawnAt.splice(0));
    web.push(...edits.map(({ typed, shown }) => drawnAt.findLast((time) => time < shown) - typed));
    assembling.push(...edits.map(({ typed, assembled }) => assembled - typed));
  }
  await page.close();
  const row = (name, times) => [
    name,
    ms(Math.min(...times)),
    ms(median(times)),
    (Math.min(...times) / Math.min(...native)).toFixed(1),
  ];
  printTable(
    ["an edit of the humanoid", "fastest", "median", "times native"],
    [
      row("native: assemble and pose", native),
      row("Chromium: to the draw calls", web),
      row("of which, assembling", assembling),
    ],
  );
}

async function crowd(chromium) {
  const page = await chromium.open({ isolated: true });
  const [ourFrames, theirFrames] = [120, 20];
  const ours = bundle(join(root, "tests/bench/web/posing.js"), {
    alias: { "emcc-glue": join(root, "build/wasm/web/studio.js") },
  });
  const theirs = bundle(join(root, "tests/bench/crowd/crowd.js"), {
    define: {
      "process.argv": JSON.stringify(["", "", 10000, theirFrames]),
      "console.log": "postMessage",
      "process.stdout.write": "Object",
    },
  });
  const inWorker = (script) =>
    page.evaluate(
      async ([script, text, frames]) => {
        const binary = await (await fetch("engine/studio.wasm")).arrayBuffer();
        const { program } = await engine.assembler.assemble(engine.project(text));
        const worker = new Worker(URL.createObjectURL(new Blob([script])));
        worker.postMessage({ binary, program, frames });
        const { data } = await new Promise((resolve) => (worker.onmessage = resolve));
        worker.terminate();
        return data;
      },
      [script, readFileSync(CROWD, "utf8"), ourFrames],
    );
  // The benchmark `crowd` checks that three.js poses the same figures.
  const best = { native: Infinity, web: Infinity, three: Infinity };
  for (let round = 0; round < ROUNDS; round++) {
    const native = json(join(build, "mm"), "bench", CROWD, "--json", "--threads", 1);
    const web = await inWorker(ours);
    const three = { ms_min: await inWorker(theirs) };
    assert.equal(web.time, ourFrames / 60);
    for (const [name, { ms_min }] of Object.entries({ native, web, three }))
      best[name] = Math.min(best[name], ms_min);
  }
  await page.close();
  const names = {
    web: "Motion Machine in Chromium",
    three: "three.js in Chromium",
    native: "Motion Machine, native",
  };
  printTable(
    ["posing 10,000 figures, one thread", "a frame", "times ours in Chromium"],
    Object.entries(names).map(([key, name]) => [
      name,
      ms(best[key]),
      (best[key] / best.web).toFixed(2),
    ]),
  );
}

const chromium = await startBrowser();
try {
  for (const [name, measure] of Object.entries({ sizes, keystroke, crowd })) {
    if (parts.length === 0 || parts.includes(name)) await measure(chromium);
  }
} finally {
  await chromium.close();
}
