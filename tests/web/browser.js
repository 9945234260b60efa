// What the tests share: the built site on a server of their own, Chromium, and a user's usual moves.
import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { gzipSync } from "node:zlib";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const siteFolder = resolve(process.env.MM_SITE ?? join(root, "build/web"));
export const fromWeb = createRequire(join(root, "web/package.json"));

const PATIENCE = 60_000; // milliseconds; drawing is in software, perhaps on a busy machine
const CHROMIUM_FLAGS = ["--use-angle=gl-egl", "--ignore-gpu-blocklist", "--disable-quic"];

export function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** `site.url` and `site.scratch`, a temporary folder, are set before the first test. */
export const site = {};
let server, browser;

before(async () => {
  assert.ok(
    existsSync(join(siteFolder, "index.html")),
    "build the site first: ./dev web --build-only",
  );
  server = await fromWeb("esbuild").context({});
  const { port } = await server.serve({
    servedir: siteFolder,
    host: "127.0.0.1",
    port: 0,
  });
  site.url = `http://127.0.0.1:${port}/`;
  site.scratch = mkdtempSync(join(tmpdir(), "mm-web-"));
});

after(async () => {
  await browser?.close();
  await server?.dispose();
  rmSync(site.scratch, { recursive: true, force: true });
});

export function launchChromium(args = CHROMIUM_FLAGS) {
  const executablePath =
    process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
  assert.ok(executablePath, "chromium is not on PATH");
  return fromWeb("playwright-core").chromium.launch({ executablePath, args });
}

async function inNewProfile(body, options) {
  browser ??= await launchChromium();
  const context = await browser.newContext({
    viewport: { width: 900, height: 560 },
    ...options,
  });
  context.setDefaultTimeout(PATIENCE);
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on(
    "console",
    (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()),
  );
  context.on("request", (request) => {
    if (/^https?:/.test(request.url()) && !request.url().startsWith(site.url))
      faults.push(request.url());
  });
  try {
    await body(await context.newPage(), context);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

/**
 * A test with a tab in a new profile. It also fails if any of its tabs throws, breaks its
 * Content-Security-Policy, or asks anything of another host. It races with a real browser, so it
 * gets a second try, and says so.
 */
export function pageTest(name, body, options = {}) {
  test(name, async (t) => {
    try {
      await inNewProfile(body, options);
    } catch (error) {
      t.diagnostic(`the first try failed: ${error.stack}`);
      await inNewProfile(body, options);
    }
  });
}

/** Waits until `read` gives the expected value, or one that a RegExp or a function accepts. */
export async function until(read, expected) {
  const accepts = (value) => {
    if (expected instanceof RegExp) return expected.test(value);
    return typeof expected === "function" ? expected(value) : isDeepStrictEqual(value, expected);
  };
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    const value = await read();
    if (accepts(value)) return value;
    assert.ok(Date.now() < deadline, `${JSON.stringify(value)} never became ${expected}`);
    await sleep(40);
  }
}

/** The `code=` option for any JSON, made without the page's help. */
export function codeOf(content) {
  return `code=1.${gzipSync(JSON.stringify(content)).toString("base64url")}`;
}

export function linkTo(text, name = "linked") {
  return codeOf({ name, main: "main.mm", files: [{ path: "main.mm", text }] });
}

export function ready(page) {
  return page.locator("html[data-ready]").waitFor({ state: "attached" });
}

export async function open(page, options = "", path = "") {
  await page.goto(`${site.url}${path}#paused&quality=lowest${options && "&"}${options}`);
  await ready(page);
}

export const sample = (name) => readFileSync(join(root, "tests/web/samples", name));
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const picture = (page) => page.getByRole("application");
export const problems = (page) => page.getByRole("log", { name: "Problems" }).textContent();
export const alerts = async (page) => (await page.getByRole("alert").allTextContents()).join("\n");
export const clock = async (page) => Number((await page.getByRole("timer").textContent()).slice(4));
export const editorLine = (page, number) => page.locator(".cm-line").nth(number - 1);
export const editorText = async (page) =>
  (await page.locator(".cm-line").allTextContents()).join("\n");

export async function write(page, text) {
  await page.getByRole("textbox", { name: "The text of" }).focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

/** The first edit takes a link out of the address, which the browser hears of a moment later. */
export async function reload(page) {
  await page.waitForURL(({ hash }) => !hash.includes("code="));
  await page.reload();
}

export async function chooseInMenu(page, menu, item) {
  await button(page, menu).click();
  await page.getByRole("menuitem", { name: new RegExp(`^${item}`) }).click();
}

/** Gives the path of the file that `action` makes the browser download. */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  const path = join(site.scratch, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

/** Drops files on the page; `files` maps names to text or bytes. */
export async function drop(page, files) {
  const list = Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]);
  const dataTransfer = await page.evaluateHandle((list) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of list) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, list);
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

export const sphere = (color) =>
  `color ${{ red: "1, 0, 0", green: "0, 1, 0", blue: "0, 0, 1" }[color]}\ndrawSphere 1\n`;

/** "red", "green" or "blue" if one of them rules the screen at a share of the picture; else "none". */
export async function colorAt(page, across = 0.46, down = 0.47) {
  const { x, y, width, height } = await picture(page).boundingBox();
  const clip = {
    x: Math.round(x + across * width),
    y: Math.round(y + down * height),
    width: 1,
    height: 1,
  };
  const png = await page.screenshot({ clip, scale: "css" });
  const rgb = [...fromWeb("pngjs").PNG.sync.read(png).data.subarray(0, 3)];
  const [most, next] = [...rgb].sort((a, b) => b - a);
  return most - next > 40 ? ["red", "green", "blue"][rgb.indexOf(most)] : "none";
}

export function untilColor(page, color, across, down) {
  return until(() => colorAt(page, across, down), color);
}
