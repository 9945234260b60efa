// Bad input and a failing browser each get a clear message, and the page goes on where it can.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  alerts,
  button,
  chooseInMenu,
  codeOf,
  downloaded,
  editorText,
  launchChromium,
  linkTo,
  open,
  pageTest,
  problems,
  ready,
  reload,
  site,
  sphere,
  until,
  untilColor,
  write,
} from "./browser.js";

pageTest("a runaway program neither freezes the page nor loses the text", async (page) => {
  await open(page, linkTo(sphere("red")));
  const runaway = "repeat 1e9\n  repeat 1e9\n    rotate x t\n  end\nend\n";
  await write(page, runaway);
  await reload(page);
  await until(() => editorText(page), runaway);
  await until(() => problems(page), /instructions|too long|stopped/);
  await write(page, "def down\n  down\nend\ndown\n");
  await until(() => problems(page), /calls/);
  await write(page, sphere("green"));
  await untilColor(page, "green");
  await until(() => problems(page), "");
});

pageTest(
  "a stranger's text stays text, in the playground and in the one file",
  async (page, context) => {
    const evil = "</script></title><img src=x id=evil onerror=alert(1)>$&@MM_PROGRAM@";
    const main = "<b id=evil>.mm";
    const text = `# ${evil}\nstate label = "${evil}"\njoint "${evil}"\nprint "${evil}"\n${sphere("red")}`;
    const checkPanels = async (tab) => {
      await until(
        () => tab.getByRole("log", { name: "Printed lines" }).textContent(),
        (lines) => lines.includes(evil),
      );
      for (const panel of ["Variables", "Scene", "Matrices"]) {
        await button(tab, panel).click();
        await until(() => tab.getByRole("region", { name: panel }).textContent(), /<\/script>/);
        assert.equal(await tab.locator("#evil").count(), 0);
      }
    };
    await open(page, codeOf({ name: evil, main, files: [{ path: main, text }] }));
    await checkPanels(page);
    await button(page, "Share").click();
    assert.doesNotMatch(
      await page.getByRole("textbox", { name: "Embed code" }).inputValue(),
      /<img/,
    );

    const path = await downloaded(page, () => button(page, "Save as an HTML file").click());
    const player = await context.newPage();
    await player.goto(`${pathToFileURL(path).href}#paused&quality=lowest`);
    await ready(player);
    assert.equal(await player.title(), evil);
    await checkPanels(player);

    await write(page, `include "${evil}"\n`);
    await until(() => problems(page), /<img src=x/);
    await chooseInMenu(page, "File", "Rename");
    assert.equal(await page.locator("#evil").count(), 0);
  },
);

pageTest("a program reaches nothing outside its own files", async (page) => {
  await open(page, linkTo(sphere("red")));
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  for (const name of ["../index.html", "/gallery.html", `${site.url}embed.html`]) {
    await write(page, `include "${name}"\n`);
    await until(() => problems(page), new RegExp(`error: .*${name.split("/").at(-1)}`));
  }
  assert.deepEqual(requests, []);
});

pageTest("a bad link says what is wrong, and the user's own work opens", async (page) => {
  await open(page);
  await write(page, sphere("green"));
  const good = linkTo(sphere("red"));
  const cases = [
    [good.slice(0, -9), /damaged, or was cut short/],
    [`${good.slice(0, 40)}${good[40] === "A" ? "B" : "A"}${good.slice(41)}`, /damaged/],
    ["code=", /damaged/],
    [good.replace("code=1", "code=2"), /newer playground/],
    [linkTo("#".repeat(5e6)), /too large/],
    [codeOf(null), /no program.*file to run is missing/],
    [codeOf({ main: "../a.mm", files: [{ path: "../a.mm", text: "" }] }), /cannot name a file/],
    ["example=../index", /no program called/],
    ["time=soon", /time was ignored/],
  ];
  for (const [options, message] of cases) {
    await open(page, options);
    await until(() => alerts(page), message);
    await until(() => page.evaluate(() => history.state !== null), true);
    await button(page, "Dismiss").click();
    assert.equal(await editorText(page), sphere("green"));
  }
});

async function inWorkers(page, action) {
  await Promise.all(page.workers().map((worker) => worker.evaluate(action)));
}

pageTest("the picture comes back after a lost GL context and a crashed worker", async (page) => {
  await open(page, linkTo(sphere("red")));
  await inWorkers(page, () => {
    const { prototype } = WebGL2RenderingContext;
    const { viewport } = prototype;
    prototype.viewport = function () {
      prototype.viewport = viewport;
      this.getExtension("WEBGL_lose_context").loseContext();
    };
  });
  await write(page, sphere("green"));
  await page
    .getByRole("status")
    .filter({ hasText: /graphics/i })
    .waitFor();
  await untilColor(page, "green");

  await inWorkers(page, () => {
    WebGL2RenderingContext.prototype.viewport = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await write(page, sphere("blue"));
  await button(page, "Try again").click();
  await untilColor(page, "blue");
  assert.equal(await problems(page), "");
});

pageTest("an engine that cannot be fetched is told of, and tried again", async (page) => {
  await page.route("**/studio.wasm", (route) => route.abort());
  await page.goto(`${site.url}#paused&${linkTo(sphere("red"))}`);
  await until(() => problems(page), /studio\.wasm could not be loaded/);
  await page.unrouteAll();
  await button(page, "Try again").click();
  await untilColor(page, "red");
});

test("without WebGL2 the page says so, and still checks the text", async () => {
  const browser = await launchChromium(["--disable-gpu", "--disable-software-rasterizer"]);
  try {
    const page = await browser.newPage();
    await page.goto(site.url);
    await until(() => problems(page), /WebGL ?2/);
    await write(page, "drawSpere 1\n");
    await until(() => problems(page), /WebGL ?2.*drawSphere/s);
  } finally {
    await browser.close();
  }
});
