import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import {
  button,
  clock,
  editorLine,
  linkTo,
  open,
  pageTest,
  picture,
  sphere,
  until,
  untilColor,
} from "./browser.js";

const phone = {
  viewport: { width: 390, height: 720 },
  isMobile: true,
  hasTouch: true,
};

const arm = `param angle = 0, -3, 3
var sway = 2*t
def bone
  drawBox 0,-.1,-.1, 2,.1,.1
  translate x 2
end
push
  rotate z 90deg + angle
  bone
  joint "hand"
pop
print "at {}", t
`;

const numbersOf = async (page, name) =>
  (await page.getByRole("table", { name }).locator("td").allTextContents()).map(Number);
// A quarter turn about z takes x to y, and then the bone ends at (0, 2, 0).
const HAND = [0, -1, 0, 0, 1, 0, 0, 2, 0, 0, 1, 0, 0, 0, 0, 1];

pageTest("the debugger steps through the matrices", async (page) => {
  await open(page, linkTo(arm));
  const marked = () => page.locator(".step-line").allTextContents();
  await page.keyboard.press("F3");
  await until(marked, ["push"]);
  await button(page, "Into").click();
  await until(marked, ["  rotate z 90deg + angle"]);
  assert.deepEqual(
    await numbersOf(page, "The step's matrix"),
    [0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
  );
  assert.equal(await page.locator(".matrix mark").count(), 4);
  await page.keyboard.press("ArrowDown");
  await until(marked, ["  bone"]);
  await page.keyboard.press("F10");
  await until(marked, ['  joint "hand"']);
  assert.deepEqual(await numbersOf(page, "Level 1 of the stack"), HAND);

  await editorLine(page, 4).click();
  await until(marked, ["  drawBox 0,-.1,-.1, 2,.1,.1"]);
  assert.match(
    await page.getByRole("region", { name: "Matrices" }).textContent(),
    /Chain of calls.*bone.*main\.mm:9/,
  );
  await button(page, "Out").click();
  await until(marked, ['  joint "hand"']);
  await page.keyboard.press("F3");
  await until(marked, []);
});

pageTest("the debugger follows a point to the screen, and steps through a tick", async (page) => {
  const tick =
    "state seen[2] = 0\non tick\n  set seen[0] = 0\n  let next = seen[1] + 7\n  set seen[1] = next\nend\n";
  await open(page, linkTo(`${tick}camera 90deg\ntranslate 0, 1, -2\ndrawSphere 0.5\n`));
  await page.keyboard.press("F3");
  await page.locator(".step-line").waitFor();
  await editorLine(page, 9).click();
  await button(page, "To screen").click();
  // Through a lens of 90 degrees, a point 1 up and 2 away is halfway to the top of the screen.
  await until(() => numbersOf(page, "from the eye"), [0, 1, -2, 1]);
  assert.deepEqual((await numbersOf(page, "the screen is")).slice(0, 2), [0, 0.5]);

  await button(page, "Values").click();
  await button(page, "Next tick").click();
  await until(() => button(page, "Next tick").getAttribute("aria-pressed"), "true");
  await editorLine(page, 5).click();
  const panel = page.getByRole("region", { name: "Matrices" });
  await until(() => panel.textContent(), /next7(\.0+)?.*seen\[0\]0(\.0+)?seen\[1\]7/);
  assert.equal(await panel.locator("mark").count(), 1);
});

pageTest("the timeline, sliders, curves, joints and overlays", async (page, context) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, linkTo(arm));
  await page.getByRole("slider", { name: "Time" }).fill("120");
  await until(() => clock(page), 2);
  await button(page, "One frame back").click();
  await until(() => clock(page), 1.983);
  assert.match(await page.getByRole("log", { name: "Printed lines" }).textContent(), /at 2\n/);

  await button(page, "Scene").click();
  await page.getByRole("listbox", { name: "Joints" }).selectOption({ label: "hand" });
  await until(() => numbersOf(page, "The matrix of hand"), HAND);
  const plain = await picture(page).screenshot();
  await page.getByRole("checkbox", { name: "Ground grid" }).click();
  await until(async () => plain.equals(await picture(page).screenshot()), false);

  await button(page, "Variables").click();
  await button(page, "Plot sway").click();
  await until(() => page.locator(".legend").textContent(), /^sway-?\d.* to 1\d\./);
  await page.getByRole("spinbutton", { name: "Value of angle" }).fill("-1.5708");
  await until(() => page.getByRole("slider", { name: "angle" }).inputValue(), "-1.57");
  await button(page, "Copy as --set options").click();
  await until(() => page.evaluate(() => navigator.clipboard.readText()), "--set angle=-1.5708");
  await button(page, "Scene").click();
  await until(
    () => numbersOf(page, "The matrix of hand"),
    [1, 0, 0, 2, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
  );
});

pageTest("a game takes keys and the pointer, and can be scrubbed", async (page) => {
  const game = `state jumps = 0
state looked = 0
on tick
  set jumps = jumps + pressed("space")
  set looked = looked or mouseDx != 0
end
color jumps == 0, jumps > 0, 0
drawSphere 1
`;
  await open(page, linkTo(game));
  await button(page, "Variables").click();
  await button(page, "Play").click();
  await until(
    () => clock(page),
    (time) => time > 0.1,
  );
  await picture(page).click();
  await page.waitForFunction(() => document.pointerLockElement !== null);
  await page.keyboard.press("Space");
  await untilColor(page, "green");
  let x = 400;
  await until(async () => {
    await page.mouse.move((x += 5), 200);
    return page.getByRole("region", { name: "Variables" }).textContent();
  }, /jumps1\.000looked1\.000/);

  await page.keyboard.press("Control+Enter");
  await page.waitForFunction(() => document.pointerLockElement === null);
  await page.getByRole("slider", { name: "Time" }).fill("1");
  await untilColor(page, "red");
  await button(page, "Play").click();
  await untilColor(page, "green"); // the key is replayed
});

const twoSides =
  "camera\ntranslate z -3\ncolor 1, 0, 0\ndrawBox -1,-1,0, 1,1,0.1\ncolor 0, 0, 1\ndrawBox -1,-1,-0.1, 1,1,0\n";

pageTest("the free view leaves a program's camera, and comes back", async (page) => {
  await open(page, linkTo(twoSides));
  await untilColor(page, "red", 0.5, 0.3);
  await button(page, "Scene").click();
  await page.getByRole("region", { name: "Scene" }).waitFor();
  const { width, height } = await picture(page).boundingBox();
  assert.ok(width / height > 1.77, "a panel does not cut the camera's picture short");
  const own = await picture(page).screenshot();
  await page.getByRole("checkbox", { name: "Free view" }).click();
  await until(async () => own.equals(await picture(page).screenshot()), false);
  await page.keyboard.press("F8");
  await until(() => page.getByRole("checkbox", { name: "Free view" }).isChecked(), false);
});

pageTest("`bare` fills the window with the picture", async (page) => {
  await open(page, `bare&${linkTo(sphere("red"))}`);
  assert.deepEqual(await picture(page).boundingBox(), {
    x: 0,
    y: 0,
    ...page.viewportSize(),
  });
  await untilColor(page, "red");
});

pageTest("Tab reaches every control, and each has a name", async (page) => {
  await open(page, linkTo(arm));
  for (const key of ["F2", "F3", "F4"]) {
    await page.keyboard.press(key);
    await page.locator(`[title=${key}][aria-expanded=true]`).waitFor();
    const tree = await page.locator("body").ariaSnapshot();
    assert.doesNotMatch(
      tree,
      /- (button|link|slider|textbox|checkbox|spinbutton|combobox|listbox|separator)(?! ")\b/,
    );

    const controls = page.locator(
      ":is(a, button, input, select, [tabindex='0']):visible:not(:disabled)",
    );
    await controls.evaluateAll((all) => {
      window.unreached = new Set(all);
      document.addEventListener("focusin", ({ target }) => window.unreached.delete(target));
    });
    for (let left = (await controls.count()) + 4; left > 0; left--)
      await page.keyboard.press("Tab");
    assert.deepEqual(
      await page.evaluate(() => [...window.unreached].map(({ outerHTML }) => outerHTML)),
      [],
    );
  }
  await button(page, "Save").press("Enter");
  await page.keyboard.press("ArrowDown");
  assert.match(await page.locator(":focus").textContent(), /^HTML/);
  await page.keyboard.press("Escape");
  assert.equal(await page.locator(":focus").textContent(), "Save");
});

pageTest(
  "a phone shows every control, and a finger orbits",
  async (page, context) => {
    await open(page, linkTo(twoSides.replace("camera\n", "")));
    const outside = () =>
      page.locator(":is(a, button, input):visible").evaluateAll((all) =>
        all
          .filter((control) => {
            const { left, right } = control.getBoundingClientRect();
            return left < 0 || right > 390;
          })
          .map(({ outerHTML }) => outerHTML),
      );
    assert.deepEqual(await outside(), []);
    await untilColor(page, "red");

    const { y, height } = await picture(page).boundingBox();
    const screen = await context.newCDPSession(page);
    const touch = (type, ...xs) =>
      screen.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: xs.map((x) => ({ x, y: y + height / 2 })),
      });
    await touch("touchStart", 20);
    for (let x = 40; x <= 20 + 0.9 * height; x += 20) await touch("touchMove", x);
    // A finger that lifts while moving is a fling, and the browser spends the next tap on stopping it.
    await sleep(300);
    await touch("touchEnd");
    await untilColor(page, "blue");

    await button(page, "Matrices").tap();
    await button(page, "Into").tap();
    await until(() => page.locator(".step-source").textContent(), "color 1, 0, 0");
    assert.deepEqual(await outside(), []);
  },
  phone,
);

pageTest(
  "a touch screen has buttons for a game's keys",
  async (page) => {
    const game = 'state hit = 0\non tick\n  set hit = hit or pressed("left")\nend\n';
    await open(page, linkTo(`${game}color not hit, hit, 0\ndrawSphere 1\n`));
    await button(page, "Play").tap();
    await untilColor(page, "red");
    await button(page, "left").tap();
    await untilColor(page, "green");
  },
  phone,
);
