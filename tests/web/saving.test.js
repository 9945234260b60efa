// No work is lost, and what a release stored still opens. The files of samples/ are never changed.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  alerts,
  button,
  chooseInMenu,
  downloaded,
  drop,
  editorText,
  linkTo,
  open,
  pageTest,
  ready,
  reload,
  sample,
  site,
  sphere,
  until,
  untilColor,
  write,
} from "./browser.js";

const BLUE_TGA = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 255, 0, 0];

async function savedNames(page) {
  await button(page, "Programs").click();
  const names = await page
    .locator(".programs li > button:first-child")
    .evaluateAll((all) => all.map(({ firstChild }) => firstChild.data));
  await page.keyboard.press("Escape");
  return names.sort();
}

async function openSaved(page, name) {
  await button(page, "Programs").click();
  await page.getByRole("button", { name: new RegExp(`^${name}`) }).click();
}

pageTest("work survives a reload, and neither a link nor an example replaces it", async (page) => {
  await open(page);
  await write(page, sphere("green"));
  await reload(page);
  await untilColor(page, "green");

  await open(page, linkTo(sphere("red")));
  await untilColor(page, "red");
  await write(page, sphere("blue"));
  await reload(page);
  await untilColor(page, "blue");
  await open(page, "example=humanoid-basic");
  await until(() => editorText(page), /^# A walking figure/);
  assert.deepEqual(await savedNames(page), ["linked", "octopus"]);

  await openSaved(page, "octopus");
  await until(() => editorText(page), sphere("green"));
  await page.goBack();
  await until(() => editorText(page), /^# A walking figure/);

  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Programs").click();
  await button(page, "Delete linked").click();
  await button(page, "Delete linked").waitFor({ state: "detached" });
  await page.keyboard.press("Escape");
  assert.deepEqual(await savedNames(page), ["octopus"]);
});

pageTest("two tabs on one program each keep their own text", async (first, context) => {
  await open(first);
  await write(first, sphere("red"));
  const second = await context.newPage();
  await open(second);
  assert.equal(await editorText(second), sphere("red"));
  await write(second, sphere("green"));
  await second.getByText("Another tab has this program too").waitFor();
  await write(first, sphere("blue"));

  for (const tab of [first, second]) await tab.reload();
  await until(() => editorText(first), sphere("blue"));
  await until(() => editorText(second), sphere("green"));
  assert.deepEqual(await savedNames(first), ["octopus", "octopus (copy)"]);
});

pageTest("work with assets survives a reload, and is downloaded and opened again", async (page) => {
  await open(page);
  await write(page, 'useTexture "dot.tga"\ndrawSphere 1\n');
  await drop(page, { "dot.tga": BLUE_TGA });
  await untilColor(page, "blue");
  await reload(page);
  await untilColor(page, "blue");

  const zip = await downloaded(page, () => chooseInMenu(page, "Save", "Source"));
  await write(page, sphere("red"));
  await untilColor(page, "red");
  await button(page, "Programs").click();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Open files…").click(),
  ]);
  await chooser.setFiles(zip);
  await untilColor(page, "blue");
  assert.deepEqual(await savedNames(page), ["octopus", "octopus"]);

  await drop(page, { "cut.zip": readFileSync(zip).subarray(0, 100) });
  await until(() => alerts(page), /cut\.zip cannot be opened/);
});

pageTest(
  "full storage is told of, the text can be downloaded, and saving goes on when there is room",
  async (page) => {
    await open(page, linkTo(sphere("red")));
    await page.evaluate(() => {
      for (let size = 1 << 22, count = 0; size >= 1;) {
        try {
          localStorage.setItem(`filler${count++}`, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    await write(page, sphere("green"));
    await until(() => alerts(page), /not saved: the browser's storage is full/);
    await untilColor(page, "green");
    const file = await downloaded(page, () => button(page, "Download").click());
    assert.equal(readFileSync(file, "utf8"), sphere("green"));

    await page.evaluate(() => localStorage.removeItem("filler0"));
    await write(page, sphere("blue"));
    await page.getByText("Saved", { exact: true }).waitFor();
    await reload(page);
    await untilColor(page, "blue");
  },
);

/** Each sample holds one program: an include, a texture, and a name beyond ASCII. */
async function checkSample(page) {
  await ready(page);
  await until(() => editorText(page), 'include "parts/ball.mm"\n');
  assert.equal(
    await page.getByRole("textbox", { name: "The program's name" }).inputValue(),
    "blå boll",
  );
  await untilColor(page, "blue");
}

pageTest("a link of version 1 opens", async (page) => {
  await open(page, sample("link-1.txt").toString().trim());
  await checkSample(page);
});

pageTest("a download of format 1 opens", async (page) => {
  await open(page, linkTo(""));
  await drop(page, { "work-1.zip": sample("work-1.zip") });
  await checkSample(page);
});

pageTest("saved work of format 1 opens", async (page) => {
  await page.goto(`${site.url}gallery.html`);
  await page.evaluate(
    async ({ localStorage: records, indexedDB: files }) => {
      for (const [key, record] of Object.entries(records))
        localStorage.setItem(key, JSON.stringify(record));
      const request = indexedDB.open("motionmachine", 1);
      request.onupgradeneeded = () => {
        const table = request.result.createObjectStore("files");
        for (const { key, bytes } of files) table.put(new Uint8Array(bytes), key);
      };
      await new Promise((resolve) => (request.onsuccess = resolve));
    },
    JSON.parse(sample("storage-1.json")),
  );
  await open(page);
  await checkSample(page);
});
