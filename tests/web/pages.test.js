// The gallery and the manual.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import {
  button,
  editorText,
  open,
  pageTest,
  problems,
  ready,
  root,
  site,
  siteFolder,
  until,
} from "./browser.js";

const namesIn = (folder, ending) =>
  readdirSync(join(root, folder))
    .filter((file) => file.endsWith(ending))
    .map((file) => file.slice(0, -ending.length));
const manual = namesIn("docs", ".md").filter((name) => name !== "gallery");
const pages = [
  "index.html",
  "embed.html",
  "gallery.html",
  ...manual.map((name) => `manual/${name}.html`),
];

test("every page forbids other hosts, and its links and pictures lead somewhere", () => {
  for (const path of pages) {
    const html = readFileSync(join(siteFolder, path), "utf8");
    const policy = /Content-Security-Policy" content="([^"]*)"/.exec(html)[1];
    assert.match(policy, /default-src 'none'/);
    assert.doesNotMatch(policy, /\*|https?:|script-src[^;]*'unsafe-/);
    for (const [, address] of html.matchAll(/ (?:href|src)="(?!https?:|data:)([^"]*)"/g)) {
      const target = new URL(address, pathToFileURL(join(siteFolder, path)));
      assert.ok(existsSync(fileURLToPath(target)), `${path}: ${address}`);
      if (!/^#[^=]+$/.test(target.hash)) continue;
      assert.ok(
        readFileSync(fileURLToPath(target), "utf8").includes(` id="${target.hash.slice(1)}"`),
        `${path}: ${address}`,
      );
    }
  }
});

test("every example of the manual has a link to the editor", () => {
  for (const name of manual) {
    const examples =
      readFileSync(join(root, `docs/${name}.md`), "utf8").split(/^ *```mm$/m).length - 1;
    const links =
      readFileSync(join(siteFolder, `manual/${name}.html`), "utf8").split(">Open in the editor<")
        .length - 1;
    assert.equal(links, examples, name);
  }
});

pageTest(
  "every program is in the gallery, and opens with all its files",
  async (page) => {
    await page.goto(`${site.url}gallery.html`);
    const names = await page.getByRole("heading", { level: 2 }).allTextContents();
    assert.deepEqual([...names].sort(), namesIn("programs", ".mm").sort());
    for (const name of names) {
      await page.goto(`${site.url}gallery.html`);
      const link = await page.getByRole("link", { name, exact: true }).getAttribute("href");
      await open(page, link.split("#")[1]);
      const [firstLine] = readFileSync(join(root, `programs/${name}.mm`), "utf8").split("\n");
      assert.ok((await editorText(page)).startsWith(firstLine), name);
      assert.equal(await problems(page), "", name);
    }
  },
  { viewport: { width: 500, height: 400 } },
);

pageTest(
  "an example of the tutorial plays where it stands, and opens in the editor",
  async (page) => {
    await page.goto(`${site.url}manual/tutorial.html`);
    const text = await page.locator(".example pre").first().textContent();
    await button(page, "Play here").first().click();
    await ready(page.frameLocator("iframe"));
    await page.getByRole("link", { name: "Open in the editor" }).first().click();
    await until(() => editorText(page), `${text}\n`);
  },
);

pageTest(
  "the theme follows the system until it is switched, and is then kept",
  async (page) => {
    const isDark = () =>
      page.evaluate(
        () => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)) < 128,
      );
    await page.goto(`${site.url}gallery.html`);
    await until(isDark, true);
    await button(page, "Light or dark").click();
    await page.getByRole("link", { name: "Tutorial" }).click();
    await page.waitForURL(/tutorial/);
    await until(isDark, false);
  },
  { colorScheme: "dark" },
);
