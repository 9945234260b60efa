// Playwright drives an ordinary Firefox through WebDriver BiDi. Without one on PATH, this is skipped.
import { test } from "node:test";
import {
  button,
  editorText,
  fromWeb,
  onPath,
  open,
  problems,
  sphere,
  until,
  untilColor,
  write,
} from "./browser.js";

const executablePath = onPath("firefox-esr", "firefox");
// Headless Firefox has no WebGL, so it needs a display, such as xvfb-run's.
const skip = !(executablePath && process.env.DISPLAY) && "it needs Firefox and a display";

test("Firefox edits, draws, steps and saves", { skip }, async () => {
  const browser = await fromWeb("playwright-core").firefox.launch({
    channel: "moz-firefox",
    executablePath,
    headless: false,
    firefoxUserPrefs: { "webgl.force-enabled": true },
  });
  try {
    const page = await browser.newPage({
      viewport: { width: 1100, height: 640 },
    });
    await open(page);
    await write(page, sphere("green"));
    await untilColor(page, "green");
    await page.keyboard.type("drawSpere 1");
    await until(() => problems(page), /drawSphere/);
    await page.keyboard.press("Control+.");
    await until(() => problems(page), "");
    await button(page, "Matrices").click();
    await button(page, "Into").click();
    await until(() => page.locator(".step-line").textContent(), "drawSphere 1");
    await page.reload();
    await until(() => editorText(page), `${sphere("green")}drawSphere 1`);
  } finally {
    await browser.close();
  }
});
