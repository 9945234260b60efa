import assert from "node:assert/strict";
import {
  alerts,
  button,
  chooseInMenu,
  clock,
  colorAt,
  drop,
  editorLine,
  editorText,
  linkTo,
  open,
  pageTest,
  picture,
  problems,
  ready,
  site,
  sphere,
  until,
  untilColor,
  write,
} from "./browser.js";

pageTest("a first visit shows a short program beside its moving picture", async (page) => {
  await page.goto(`${site.url}#quality=lowest`);
  await ready(page);
  assert.match(await editorText(page), /^# Drag any number/);
  await until(
    () => clock(page),
    (time) => time > 0,
  );
  await button(page, "Pause").click();
  await button(page, "Back to the start").click();
  await untilColor(page, "red", 0.55, 0.24); // the top of its head
  assert.equal(await problems(page), "");
  assert.equal(
    await page.evaluate(() => localStorage.length),
    0,
    "nothing is saved before an edit",
  );
});

pageTest("the picture follows the text, and an error leaves the last good one", async (page) => {
  await open(page, `time=1.5&${linkTo(sphere("red"))}`);
  await untilColor(page, "red");
  await write(page, sphere("green"));
  await untilColor(page, "green");

  await write(page, "# é😀\ncolor 0, 0, 1\ndrawSpere 1\n");
  await until(() => problems(page), /main\.mm:3.*drawSphere/s);
  assert.deepEqual(await page.locator(".cm-lintRange-error").allTextContents(), ["drawSpere"]);
  assert.equal(await colorAt(page), "green");

  await page.keyboard.press("Control+.");
  await until(() => problems(page), "");
  assert.equal(await editorText(page), "# é😀\ncolor 0, 0, 1\ndrawSphere 1\n");
  await untilColor(page, "blue");
  assert.equal(await clock(page), 1.5);

  await write(page, "drawSphere 1/(t - 1.5)\n");
  await until(() => problems(page), /main\.mm:1.*error/s);
  assert.equal(await colorAt(page), "blue");
});

pageTest("completion, hover, indentation and formatting", async (page) => {
  await open(page, linkTo(""));
  await write(page, "");
  await page.keyboard.type("push\ndrawCy");
  await page.getByRole("option", { name: "drawCylinder" }).waitFor();
  await until(async () => {
    await page.keyboard.press("Tab"); // which is ignored just after the list opens
    return editorText(page);
  }, /drawCylinder/);
  await page.keyboard.type(" 1, 2\npop\n");
  assert.equal(await editorText(page), "push\n  drawCylinder 1, 2\npop\n");

  await page.locator(".cm-line .token-instruction", { hasText: "drawCylinder" }).hover();
  await until(() => page.locator(".hover").textContent(), /a cylinder that stands/);

  await write(page, "push\n      drawSphere 1\npop\n");
  await page.keyboard.press("Control+s");
  await until(() => editorText(page), "push\n  drawSphere 1\npop\n");
});

pageTest("a number is dragged, undone in one step, and nudged by key", async (page) => {
  const text = "translate x -0.05\ncolor 0.00, 0.6, 0\ndrawSphere 1";
  await open(page, linkTo(text));
  await untilColor(page, "green");
  const dragNumber = async (line, pixels) => {
    const { x, y, height } = await editorLine(page, line)
      .locator(".token-number")
      .first()
      .boundingBox();
    await page.mouse.move(x + 5, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + 5 + pixels, y + height / 2, { steps: 5 });
    await page.mouse.up();
  };
  await dragNumber(2, 300);
  assert.equal(await editorLine(page, 2).textContent(), "color 1.00, 0.6, 0");
  await untilColor(page, "red");
  await page.keyboard.press("Control+z");
  assert.equal(await editorText(page), text);

  await dragNumber(1, 30);
  assert.equal(await editorLine(page, 1).textContent(), "translate x 0.05");
  await page.keyboard.press("Shift+Alt+ArrowDown");
  await page.keyboard.press("Alt+ArrowDown");
  assert.equal(await editorLine(page, 1).textContent(), "translate x -0.06");
});

pageTest(
  "a shape finds its line, in an included file, and a line lights its shape",
  async (page) => {
    await open(page, linkTo(sphere("blue")));
    await chooseInMenu(page, "File", "New file");
    await page.getByRole("textbox", { name: "Name", exact: true }).fill("parts/ball.mm");
    await page.keyboard.press("Enter");
    await write(page, `# a ball\n${sphere("red")}`);
    await button(page, "main.mm").click();
    await write(page, 'include "parts/ball.mm"\n');
    await untilColor(page, "red");
    const plain = await picture(page).screenshot();

    await picture(page).click();
    await until(() => page.locator(".cm-activeLine").textContent(), "drawSphere 1");
    assert.equal(await button(page, "ball.mm").getAttribute("aria-current"), "true");
    await until(async () => plain.equals(await picture(page).screenshot()), false);
    await editorLine(page, 1).click();
    await until(async () => plain.equals(await picture(page).screenshot()), true);
  },
);

pageTest(
  "a texture, a model, motion capture and source from Windows are dropped in",
  async (page) => {
    await open(page, linkTo("# a model\n"));
    const corners = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n";
    await drop(page, {
      "wall.obj": `mtllib wall.mtl\nusemtl paint\n${corners}`,
      "wall.mtl": "newmtl paint\nKd 0 1 0\n",
    });
    await button(page, "Add this line to the program").click();
    assert.match(await editorText(page), /texturedModel "wall.obj"/);
    await untilColor(page, "green");

    const tga = (blue, red) => [
      0,
      0,
      2,
      0,
      0,
      0,
      0,
      0,
      0,
      0,
      0,
      0,
      1,
      0,
      1,
      0,
      24,
      0,
      blue,
      0,
      red,
    ];
    await write(page, 'useTexture "dot.tga"\ndrawSphere 1\n');
    await until(() => problems(page), /dot\.tga/);
    await drop(page, { "dot.tga": tga(255, 0) });
    await untilColor(page, "blue");
    await drop(page, { "dot.tga": tga(0, 255) });
    await untilColor(page, "red");
    await button(page, "Undo").click();
    await untilColor(page, "blue");

    await drop(page, {
      "notepad.mm": Buffer.from("\ufeff# größe\r\ncolor 0, 1, 0\r\ndrawSphere 1", "utf16le"),
    });
    await until(() => editorText(page), "# größe\ncolor 0, 1, 0\ndrawSphere 1");
    await untilColor(page, "green");

    const skeleton =
      "HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 1 Zrotation\nEnd Site\n{\nOFFSET 0 1 0\n}\n}\n";
    await drop(page, {
      "cut.bvh": `${skeleton}MOTION\nFrames: 2\nFrame Time: 1\n0\n`,
    });
    await until(() => alerts(page), /cut\.bvh/);
    await drop(page, {
      "sway.bvh": `${skeleton}MOTION\nFrames: 2\nFrame Time: 1\n0\n30\n`,
    });
    await button(page, "sway.mm").waitFor();
    await button(page, "Scene").click();
    await page.getByRole("option", { name: "Hips" }).waitFor();

    await write(page, '# for a clip: "bow.bvh"\n');
    await drop(page, {
      "bow.bvh": `${skeleton}MOTION\nFrames: 2\nFrame Time: 1\n0\n30\n`,
    });
    await button(page, "bow.bvh").waitFor();
  },
);
