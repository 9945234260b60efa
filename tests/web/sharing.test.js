import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  alerts,
  button,
  chooseInMenu,
  clock,
  downloaded,
  drop,
  editorText,
  linkTo,
  open,
  pageTest,
  picture,
  ready,
  site,
  sphere,
  until,
  untilColor,
  write,
} from "./browser.js";

const spinning = `duration 1\nrotate y tau*t\njoint "hub"\n${sphere("red")}`;

async function openFile(context, path, options = "#paused&quality=lowest") {
  const page = await context.newPage();
  await page.goto(pathToFileURL(path).href + options);
  return page;
}

function saveAs(page, format, settings) {
  return downloaded(page, async () => {
    await chooseInMenu(page, "Save", format);
    for (const [name, value] of Object.entries(settings))
      await page.getByRole("spinbutton", { name, exact: true }).fill(String(value));
    await page.keyboard.press("Enter");
  });
}

/** A picture or film as ffmpeg decodes it: its size, its frames, and whether its middle is red. */
function decode(path) {
  const entries = ["-count_frames", "-show_entries", "stream=width,height,nb_read_frames"];
  const [width, height, frames] = execFileSync("ffprobe", [
    "-v",
    "error",
    ...entries,
    "-of",
    "csv=p=0",
    path,
  ])
    .toString()
    .split(",")
    .map(Number);
  const pixels = execFileSync("ffmpeg", [
    "-v",
    "error",
    "-i",
    path,
    "-frames:v",
    "1",
    "-f",
    "rawvideo",
    "-pix_fmt",
    "rgb24",
    "-",
  ]);
  const [red, green, blue] = pixels.subarray(3 * ((width * height) / 2 + width / 2));
  return { width, height, frames, isRed: red > green + 40 && red > blue + 40 };
}

pageTest("a link and an embed code hold the program", async (page, context) => {
  await open(page);
  await write(page, `# ünï ✓\n${sphere("green")}`);
  await button(page, "Share").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  const embed = await page.getByRole("textbox", { name: "Embed code" }).inputValue();
  await page.evaluate(() => localStorage.clear());

  await page.goto("about:blank");
  await page.goto(`${link}).`); // as it may be picked out of a sentence
  await untilColor(page, "green");
  assert.equal(await editorText(page), `# ünï ✓\n${sphere("green")}`);

  writeFileSync(join(site.scratch, "lesson.html"), embed.replace("#", "#paused&amp;"));
  await page.close();
  const frame = (await openFile(context, join(site.scratch, "lesson.html"))).frameLocator("iframe");
  await ready(frame);
  await button(frame, "Matrices").click();
  await until(() => frame.locator(".step-source").textContent(), "color 0, 1, 0");
});

pageTest(
  "a program too large for a link says so, and offers the HTML file",
  async (page, context) => {
    await open(page, linkTo(""));
    await write(
      page,
      'useTexture "noise.tga"\ncolor 0, 1, 0\ndrawSphere 1\ntext 0.5, 0.5, 1, "█"\n',
    );
    const header = Buffer.from([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 128, 0, 128, 0, 24, 0]);
    await drop(page, {
      "noise.tga": Buffer.concat([header, randomBytes(3 * 128 * 128)]),
    });
    await untilColor(page, "green");
    await button(page, "Share").click();
    await page.getByText("too large for a link").waitFor();
    const path = await downloaded(page, () => button(page, "Save as an HTML file").click());
    await untilColor(await openFile(context, path), "green", 0.5, 0.05); // only the text reaches there
  },
);

pageTest("a PNG, a GIF, an MP4, a GLB and a MMB are saved", async (page) => {
  await open(page, linkTo(spinning));
  const size = { Width: 96, Height: 64 };
  const span = { Seconds: 0.5, "Frames a second": 10 };
  assert.deepEqual(decode(await saveAs(page, "PNG", size)), {
    width: 96,
    height: 64,
    frames: 1,
    isRed: true,
  });
  for (const format of ["GIF", "MP4"]) {
    assert.deepEqual(decode(await saveAs(page, format, { ...size, ...span })), {
      width: 96,
      height: 64,
      frames: 5,
      isRed: true,
    });
  }

  const glb = readFileSync(await saveAs(page, "GLB", span));
  assert.equal(glb.toString("latin1", 0, 4), "glTF");
  const { nodes, animations } = JSON.parse(glb.toString("utf8", 20, 20 + glb.readUInt32LE(12)));
  assert.ok(nodes.some(({ name }) => name === "hub"));
  assert.equal(animations.length, 1);

  const mmb = readFileSync(await downloaded(page, () => chooseInMenu(page, "Save", "MMB")));
  await write(page, sphere("blue"));
  await untilColor(page, "blue");
  await drop(page, { "spin.mmb": mmb });
  await untilColor(page, "red");
  await page.keyboard.press("F3");
  await until(() => editorText(page), spinning);
});

pageTest("a long export shows its progress, and can be cancelled", async (page) => {
  await open(page, linkTo(spinning));
  let downloads = 0;
  page.on("download", () => downloads++);
  await chooseInMenu(page, "Save", "GIF");
  for (const [name, value] of [
    ["Width", "64"],
    ["Height", "64"],
    ["Seconds", "600"],
  ]) {
    await page.getByRole("spinbutton", { name, exact: true }).fill(value);
  }
  const workers = page.workers().length;
  await page.keyboard.press("Enter");
  await until(
    () => page.getByRole("progressbar").evaluate(({ value }) => value),
    (share) => share > 0 && share < 1,
  );
  await button(page, "Cancel").click();
  await until(() => page.workers().length, workers);
  await write(page, sphere("green"));
  await untilColor(page, "green");
  assert.deepEqual([downloads, await alerts(page)], [0, ""]);
});

pageTest(
  "the humanoid is one small file that plays from disk, with sliders and the debugger",
  async (page, context) => {
    await open(page, "example=humanoid");
    const path = await downloaded(page, () => chooseInMenu(page, "Save", "HTML"));
    await page.close();
    assert.ok(statSync(path).size <= 500_000, `${statSync(path).size} bytes`);

    await context.setOffline(true);
    const player = await openFile(context, path, "#time=0.25&paused&quality=lowest");
    await ready(player);
    assert.deepEqual([await player.title(), await clock(player)], ["humanoid", 0.25]);
    await button(player, "Variables").click();
    const before = await picture(player).screenshot();
    await player.getByRole("slider", { name: "stride" }).press("Home");
    await until(async () => before.equals(await picture(player).screenshot()), false);
    await button(player, "Matrices").click();
    const line = player.locator(".listing li", { hasText: /^\s*rotate x/ }).first();
    await line.click();
    await until(
      () => player.locator(".listing .step-line").textContent(),
      await line.textContent(),
    );

    writeFileSync(path, readFileSync(path).subarray(0, -300));
    await player.reload();
    await until(() => alerts(player), /damaged, or was cut short/);
  },
);

pageTest("a game plays in the one file", async (page, context) => {
  await open(
    page,
    linkTo(
      'state lit = 0\non tick\n  set lit = lit or key("k")\nend\ncolor not lit, 0, lit\ndrawSphere 1\n',
    ),
  );
  const path = await downloaded(page, () => chooseInMenu(page, "Save", "HTML"));
  await page.close();
  const player = await openFile(context, path, "#quality=lowest");
  await untilColor(player, "red");
  await player.keyboard.down("k");
  await untilColor(player, "blue");
});
