// Remakes playground.png from the site in build/web:  node docs/pictures/playground.mjs
import { execSync } from "node:child_process";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const near = (path) => fileURLToPath(new URL(path, import.meta.url));
const fromWeb = createRequire(near("../../web/package.json"));

const server = await fromWeb("esbuild").context({});
const servedir = near("../../build/web");
const { port } = await server.serve({ servedir, host: "127.0.0.1", port: 0 });
const browser = await fromWeb("playwright-core").chromium.launch({
  executablePath: execSync("command -v chromium").toString().trim(),
  args: ["--use-angle=gl-egl", "--ignore-gpu-blocklist"],
});
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(`http://127.0.0.1:${port}/#paused&time=1.1&quality=best`);
  await page.locator("html[data-ready]").waitFor({ state: "attached" });
  await page.keyboard.press("F3");
  await page.getByRole("slider", { name: "Step" }).fill("72");
  await page.getByText("step 72 of").waitFor();
  await page.getByRole("slider", { name: "Step" }).blur();
  await page.screenshot({ path: near("playground.png") });
} finally {
  await browser.close();
  await server.dispose();
}
