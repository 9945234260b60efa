// What Chromium shows of each program is what `mm render` draws.
/* global engine */
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { galleryProject, root, startBrowser } from "./browser.js";
import { assertSamePicture, nativePicture } from "./pictures.js";

const browser = await startBrowser();
after(() => browser.close());
const page = await browser.open();
await page.evaluate(
  (files) => (globalThis.gallery = files),
  galleryProject("programs/humanoid.mm"),
);

for (const name of readdirSync(join(root, "programs")).filter((name) => name.endsWith(".mm"))) {
  test(name, async () => {
    const main = `programs/${name}`;
    const sets = name === "crowd.mm" ? [["figures", 300]] : [];
    const result = await page.evaluate(
      async ([main, sets]) => {
        const files = { [main]: "", ...globalThis.gallery };
        for (const [name, value] of sets) {
          files[main] = files[main].replace(new RegExp(`(param ${name} = )\\d+`), `$1${value}`);
        }
        return engine.run(files, { fresh: true, time: 0.75, paused: true });
      },
      [main, sets],
    );
    assert.deepEqual(result, { shown: true, messages: [] });
    await page.waitForFunction(() => engine.studio.state.timeline.time === 0.75);
    const options = sets.flatMap(([name, value]) => ["--set", `${name}=${value}`]);
    await assertSamePicture(
      page,
      await page.screenshot(),
      nativePicture(main, "--time", "0.75", ...options),
    );
  });
}
