// The Assembler and the Studio of web/src/engine, in Chromium.
/* global engine */
import assert from "node:assert/strict";
import { after, afterEach, describe, test } from "node:test";
import { startBrowser } from "./browser.js";
import { assertSamePicture, difference, nativePicture } from "./pictures.js";

const browser = await startBrowser();
after(() => browser.close());
const page = await browser.open();
afterEach(() =>
  page.evaluate(() => Object.values(engine.events).forEach((list) => list.splice(0))),
);

const PAUSED = { fresh: true, paused: true };
const run = (files, options, on = page) =>
  on.evaluate(([f, o]) => engine.run(f, o), [files, options]);
const command = (...list) =>
  page.evaluate((all) => all.forEach((one) => engine.studio.command(one)), list);
const until = async (condition, on = page) => (await on.waitForFunction(condition)).jsonValue();
const assemble = (files) =>
  page.evaluate(async (f) => (await engine.assembler.assemble(engine.project(f))).messages, files);

/** Asks the assembler about the place of the `|` in the text. */
function ask(question, marked) {
  return page.evaluate(
    ([question, text, at]) => engine.assembler[question](engine.project(text), "main.mm", at),
    [question, marked.replace("|", ""), marked.indexOf("|")],
  );
}

describe("the assembler", () => {
  test("gives ranges and fixes in UTF-16, whatever the line ends", async () => {
    for (const end of ["\n", "\r\n"]) {
      const text = `\ufeff# é😀${end}var size = 1${end}print "😀 {}", sise${end}`;
      const [{ range, fix, line }] = await assemble(text);
      assert.deepEqual([line, text.slice(range.from, range.to), fix.insert], [3, "sise", "size"]);
    }
  });

  test("follows the project's files as they change and go", async () => {
    const main = { "a/main.mm": 'include "../parts/arm.mm"\narm\n' };
    assert.deepEqual(await assemble({ ...main, "parts/arm.mm": "def arm\nend\n" }), []);
    const [message] = await assemble({ ...main, "parts/arm.mm": "def arm\n  drawSpher 1\nend\n" });
    assert.deepEqual([message.file, message.range], ["parts/arm.mm", { from: 10, to: 19 }]);
    assert.match((await assemble(main))[0].text, /arm\.mm/);
  });

  test("lets a program reach nothing outside its project", async () => {
    const requests = [];
    const listener = (request) => requests.push(request.url());
    page.on("request", listener);
    for (const path of [
      "/dev/null",
      "../engine/font.ttf",
      "engine/font.ttf",
      `${page.url()}page.js`,
    ]) {
      for (const line of [`include "${path}"`, `texture a = "${path}"`, `mesh a = "${path}"`]) {
        assert.match((await assemble(`${line}\n`))[0].text, /no such file/i, line);
      }
    }
    const model = {
      asset: { version: "2.0" },
      buffers: [{ uri: `${page.url()}page.js`, byteLength: 4 }],
    };
    const [message] = await assemble({
      "main.mm": 'mesh a = "a.gltf"\n',
      "a.gltf": JSON.stringify(model),
    });
    assert.equal(message.severity, "error");
    page.off("request", listener);
    assert.deepEqual(
      requests.filter((url) => !/^blob:|engine\/converter\./.test(url)),
      [],
    );
  });

  test("skips all but the last of a burst of keystrokes", async () => {
    const made = await page.evaluate(() =>
      Promise.all(
        [1, 2, 3].map(
          async (size) =>
            (await engine.assembler.assemble(engine.project(`drawSphere ${size}`))) !== null,
        ),
      ),
    );
    assert.deepEqual(made, [false, false, true]);
  });

  test("survives the deepest syntax that it allows", async () => {
    assert.deepEqual(await assemble(`drawSphere ${"-(".repeat(490)}t${")".repeat(490)}\n`), []);
    assert.deepEqual(
      await assemble(`${"if t\n".repeat(990)}drawSphere 1\n${"end\n".repeat(990)}`),
      [],
    );
    assert.match((await assemble(`drawSphere ${"(".repeat(100000)}\n`))[0].text, /nest/);
  });

  test("answers the editor", async () => {
    const completions = await ask("complete", "# 😀\ndrawSp|");
    assert.deepEqual([completions.from, completions.to], [5, 11]);
    assert.ok(completions.options.some((option) => option.label === "drawSphere"));
    assert.match((await ask("hover", "# Bends it.\ndef knee\nend\nkn|ee\n")).help, /Bends it/);
    const { label, active } = await ask("signature", "def leg side, phase\nend\nleg 1, |");
    assert.equal(label.slice(active.from, active.to), "phase");
    const found = await ask("definition", 'include "std/easing.mm"\ndrawSphere ease|In(t)\n');
    const library = await page.evaluate((file) => engine.assembler.standardFile(file), found.file);
    assert.deepEqual(
      [found.file, library.slice(found.from, found.to)],
      ["std/easing.mm", "easeIn"],
    );
    assert.equal(
      await ask("format", "|push\ndrawSphere   1\npop\n"),
      "push\n  drawSphere 1\npop\n",
    );
    assert.equal(await ask("format", "|drawSphere (\n"), null);
  });

  test("imports motion capture that then runs", async () => {
    const capture = `HIERARCHY\nROOT hips\n{\nOFFSET 0 0 0\nCHANNELS 1 Xposition\nEnd Site\n{\nOFFSET 0 1 0\n}\n}
MOTION\nFrames: 2\nFrame Time: 1\n0\n3\n`;
    const convert = (text) =>
      page.evaluate(
        (t) => engine.assembler.importCapture("a.bvh", new TextEncoder().encode(t), { scale: 2 }),
        text,
      );
    await run((await convert(capture)).text, { ...PAUSED, time: 0.5 });
    await command({ do: "panel", panel: "scene" }, { do: "chooseJoint", index: 0 });
    const joint = await until(() => engine.studio.state.chosenJoint);
    assert.deepEqual([joint.name, joint.matrix[3]], ["hips", 3]);
    const cut = await convert(capture.slice(0, 40));
    assert.deepEqual([cut.text, cut.messages[0].file], [null, "a.bvh"]);
    await command({ do: "panel", panel: "none" });
  });
});

describe("the studio", () => {
  afterEach(async () => assert.deepEqual(await page.evaluate(() => engine.events.failure), []));

  const ARM = `param reach = 1, 0, 3
var swing = 2*t
translate x reach
push
  rotate z swing
  joint "elbow"
  drawSphere 0.5
pop
`;

  test("keeps the time, the sliders and the view through an edit", async () => {
    await run(ARM, { ...PAUSED, time: 0.5 });
    await command({ do: "panel", panel: "variables" }, { do: "set", name: "reach", value: 2 });
    await command({ do: "orbit", right: 0.1, down: 0 });
    await until(() => engine.studio.state.values?.variables[0] === 2);
    const before = await page.evaluate(async () => (await engine.studio.scene()).view);
    assert.ok((await run(ARM.replace("2*t", "3*t"))).shown);
    assert.deepEqual(await until(() => engine.studio.state.values.variables), [2, 1.5]);
    assert.deepEqual(await page.evaluate(async () => (await engine.studio.scene()).view), before);
    assert.notEqual(before, null);
    assert.deepEqual(await until(() => engine.events.notice), []);
  });

  test("samples a curve over the timeline", async () => {
    await command({ do: "togglePlot", name: "swing" });
    const { values } = await until(() => engine.studio.state.curves.plots[0]);
    const { length } = await until(() => engine.studio.state.timeline);
    assert.deepEqual([values[0], values.at(-1)], [0, 3 * length]);
  });

  test("steps to a line, with the project's paths", async () => {
    await run({ "lesson/arm.mm": ARM }, { ...PAUSED, time: Math.PI / 4 });
    await command({ do: "goToLine", place: { file: "lesson/arm.mm", line: 5 } });
    const step = await until(() => engine.studio.state.step);
    assert.deepEqual(
      [step.name, step.stack[0].pushedAt],
      ["rotate", { file: "lesson/arm.mm", line: 4 }],
    );
    const quarterTurnAtOne = [0, -1, 0, 1, 1, 0, 0, 0, 0, 0, 1, 0];
    assert.deepEqual(
      step.stack[0].matrix.map((number) => Math.round(number * 1e5) / 1e5 + 0),
      quarterTurnAtOne,
    );
    assert.equal(await page.evaluate(() => engine.studio.source("lesson/arm.mm")), ARM);
    await command({ do: "panel", panel: "none" });
  });

  test("goes from a shape to its line, and from a line to its shapes", async () => {
    await run(ARM, PAUSED);
    const plain = await page.screenshot();
    await page.mouse.click(80, 60);
    assert.deepEqual(await until(() => engine.events.picked[0]), { file: "main.mm", line: 7 });
    assert.equal(await until(() => engine.studio.state.view.panel), "none");
    await command({ do: "highlight", place: { file: "main.mm", line: 7 } });
    await page.waitForSelector("canvas.gizmos:not([hidden])");
    assert.ok((await difference(page, plain, await page.screenshot())).far > 0.05);
  });

  test("keeps the last good picture after an error, and stops at a later one", async () => {
    await run(ARM, PAUSED);
    const good = await page.screenshot();
    const { shown, messages } = await run("\ndrawSphere 1/t\n");
    assert.deepEqual([shown, messages[0].file, messages[0].line], [false, "main.mm", 2]);
    await assertSamePicture(page, good, await page.screenshot());
    await run("drawSphere 1/(t < 0.1)\n", { fresh: true });
    assert.equal((await until(() => engine.studio.state.messages[0])).line, 1);
    assert.equal(await page.evaluate(() => engine.studio.state.timeline.playing), false);
  });

  test("shows the backdrop where nothing is drawn", async () => {
    await run("# nothing\n", PAUSED);
    await assertSamePicture(page, await page.screenshot(), nativePicture("# nothing\n"));
  });

  test("sets a right-to-left line through the browser, as the desktop does", async () => {
    const [line, mirrored] = ["שמש      ו", "ו      שמש"].map(
      (words) => `text 0.5, 0.5, 0.22, "${words}"\n`,
    );
    await run(line, PAUSED);
    const shown = await page.screenshot();
    const right = await difference(page, shown, nativePicture(line));
    const wrong = await difference(page, shown, nativePicture(mirrored));
    assert.ok(right.mean < wrong.mean / 3, JSON.stringify({ right, wrong }));
  });

  test("shows a step's locals and its way to the screen, in a tick too", async () => {
    const text =
      "state n = 0\non tick\n  identity\n  set n = n + 5\nend\ndef ball size\n  drawSphere size\nend\nball 2 + t\n";
    await run(text, PAUSED);
    await command(
      { do: "goToLine", place: { file: "main.mm", line: 7 } },
      { do: "stepPage", page: "pipeline" },
    );
    const { pixel } = await until(() => engine.studio.state.step?.pipeline);
    assert.deepEqual(pixel.map(Math.round), [80, 60]);
    await command({ do: "stepPage", page: "values" });
    const [local] = await until(() => engine.studio.state.step.values);
    assert.deepEqual([local.name, Number(local.value)], ["size", 2]);
    await command({ do: "goToPhase", phase: "tick" }, { do: "stepInto" });
    const [state] = await until(
      () => engine.studio.state.view.phase === "tick" && engine.studio.state.step.values,
    );
    assert.deepEqual([state.name, Number(state.value), state.changed], ["n", 5, true]);
    await command({ do: "panel", panel: "none" });
  });

  test("passes on prints as they are, but not without end", async () => {
    await run('repeat 1000 as i\n  print "</script>\\"\\\\ é {}", i\nend\n', PAUSED);
    const lines = (await until(() => engine.events.prints[0])).slice(-2);
    assert.deepEqual(lines, ['</script>"\\ é 199', "(800 more lines)"]);
  });

  test("plays a game with keys and a locked pointer, and scrubs it", async () => {
    const game = `state steps = 0\nstate turned = 0\non tick\n  set steps = steps + key("w")
  set turned = turned + mouseDx\nend\ndrawSphere 1\n`;
    await run(game, { fresh: true });
    await command({ do: "panel", panel: "variables" });
    await page.mouse.click(80, 60);
    await until(() => document.pointerLockElement !== null);
    await page.keyboard.down("w");
    await page.mouse.move(100, 60);
    await until(() => engine.studio.state.values?.state.every(({ value }) => Number(value) !== 0));
    await page.keyboard.up("w");
    await command({ do: "scrub", share: 0 });
    await until(
      () => engine.studio.state.timeline.time === 0 && document.pointerLockElement === null,
    );
    assert.equal(Number(await until(() => engine.studio.state.values.state[0].value)), 0);
    assert.match((await page.evaluate(() => engine.studio.scene())).input, /down w[^]*up w/);
    await command({ do: "panel", panel: "none" });
  });

  test("follows its element's size and the screen's density, and orbits by touch", async () => {
    const phone = await browser.open({
      width: 100,
      height: 80,
      deviceScaleFactor: 2,
      hasTouch: true,
    });
    await run(ARM, PAUSED, phone);
    await phone.setViewportSize({ width: 80, height: 60 });
    await until(() => document.querySelector("canvas").width === 160, phone);
    await assertSamePicture(phone, await phone.screenshot(), nativePicture(ARM));
    const screen = await phone.context().newCDPSession(phone);
    const touch = (type, ...xs) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x) => ({ x, y: 30 })) });
    await touch("touchStart", 10);
    await touch("touchMove", 60);
    await touch("touchEnd");
    await phone.evaluate(async () => {
      while (!(await engine.studio.scene()).view) await new Promise(requestAnimationFrame);
    });
    await phone.close();
  });
});

describe("trouble", () => {
  const BALL = "color 1, 0, 0\ndrawSphere 1\n";
  const failures = (on = page) => on.evaluate(() => engine.events.failure.map(({ kind }) => kind));

  test("spawns inside spawns end at a limit, not in a crash", async () => {
    const { messages } = await run(
      "actor a\n  on start\n    spawn a\n  end\nend\non start\n  spawn a\nend\n",
      PAUSED,
    );
    assert.match(messages[0].text, /256 spawns/);
    assert.deepEqual(await failures(), []);
  });

  test("a worker that hangs gives way to the next program, at the same time", async () => {
    await run(BALL, { ...PAUSED, time: 2 });
    const worker = await browser.workerNamed(page, "studio.js");
    await worker.evaluate(
      () =>
        void (self.onmessage = () => {
          for (;;);
        }),
    );
    await command({ do: "frameOn" });
    await page.evaluate(() => new Promise(requestAnimationFrame));
    assert.ok((await run(BALL.replace("1, 0, 0", "0, 0, 1"))).shown);
    assert.deepEqual(await failures(), ["runaway"]);
    assert.equal(await until(() => engine.studio.state.timeline.time), 2);
  });

  test("a crash leaves the picture, and the next run starts afresh", async () => {
    await run(BALL, PAUSED);
    const worker = await browser.workerNamed(page, "studio.js");
    await worker.evaluate(() => void (OffscreenCanvas.prototype.transferToImageBitmap = null));
    assert.equal(await run(BALL), null);
    assert.deepEqual(await failures(), ["crashed"]);
    await assertSamePicture(page, await page.screenshot(), nativePicture(BALL));
    assert.ok((await run(BALL)).shown);
  });

  test("a lost context is replaced", async () => {
    const text = `${BALL}text 0.5, 0.5, 0.2, "Hi"\n`;
    await run(text, PAUSED);
    const worker = await browser.workerNamed(page, "studio.js");
    await worker.evaluate(() => {
      const { readPixels } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.readPixels = function () {
        WebGL2RenderingContext.prototype.readPixels = readPixels;
        this.getExtension("WEBGL_lose_context").loseContext();
      };
    });
    const blue = text.replace("1, 0, 0", "0, 0, 1");
    await run(blue);
    await until(() => engine.events.failure.length);
    assert.deepEqual(await failures(), ["context-lost"]);
    await assertSamePicture(page, await page.screenshot(), nativePicture(blue));
  });

  test("a font or a module that cannot be loaded is named, and a module is tried again", async () => {
    const offline = await browser.open({
      prepare: (p) => p.route(/font\.ttf|assembler\.js/, (route) => route.abort()),
    });
    await assert.rejects(run(BALL, PAUSED, offline), /assembler\.js could not be loaded/);
    await offline.route(/assembler\.js/, (route) => route.continue());
    assert.ok((await run('text 0, 0, 0.1, "Hi"\n', PAUSED, offline)).shown);
    assert.deepEqual(await failures(offline), ["download"]);
    await offline.close();
  });

  test("a browser without WebGL2 is told so", async (context) => {
    const bare = await startBrowser([
      "--disable-webgl",
      "--disable-webgl2",
      "--disable-gpu",
      "--disable-software-rasterizer",
    ]);
    context.after(() => bare.close());
    const blind = await bare.open();
    assert.equal(await run(BALL, PAUSED, blind), null);
    assert.deepEqual(await failures(blind), ["no-webgl2"]);
  });
});
