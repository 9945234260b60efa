// The panel of overlays, the view, and the tree of joints.
import type { ChosenJoint, Joints, Overlay, Studio, View } from "../engine/types";
import { codeLine } from "../language/words";
import { button, fill, h, setText, whenChanged } from "../ui/dom";
import { describeLine, emptyHint, heading, matrixTable } from "./format";
import { qualities } from "./options";
import type { Part } from "./part";

const overlayNames: readonly (readonly [Overlay, string])[] = [
  ["grid", "Ground grid"],
  ["axes", "Axes"],
  ["skeleton", "Skeleton"],
  ["wireframe", "Wireframe"],
  ["normals", "Normals"],
  ["spheres", "Collision spheres"],
  ["cells", "Octree cells"],
];
const DEEPEST_INDENT = 12;

function checkbox(label: string, onchange: (on: boolean) => void) {
  const input = h("input", { type: "checkbox" });
  input.onchange = () => onchange(input.checked);
  return { input, element: h("label", {}, input, label) };
}

function createSettings(studio: Studio, frameTimes: HTMLElement): Part {
  const boxes = overlayNames.map(([overlay, label]) => ({
    overlay,
    ...checkbox(label, (on) => studio.command({ do: "overlay", overlay, on })),
  }));
  const times = checkbox("Frame times", (on) => (frameTimes.hidden = !on));
  const free = checkbox("Free view", () => studio.command({ do: "toggleFreeView" }));
  const automatic = new Option();
  const quality = h(
    "select",
    { ariaLabel: "Quality" },
    automatic,
    ...qualities.map((level) => new Option(level)),
  );
  quality.onchange = () =>
    studio.command({ do: "quality", quality: qualities[quality.selectedIndex - 1] ?? null });

  const show = whenChanged((view: View) => {
    for (const { overlay, input } of boxes) input.checked = view.overlays.includes(overlay);
    free.input.checked = view.isFree;
    free.input.disabled = !view.hasCamera;
    automatic.text = view.qualityIsFixed ? "automatic" : `automatic: ${view.quality}`;
    quality.selectedIndex = view.qualityIsFixed ? qualities.indexOf(view.quality) + 1 : 0;
  });
  return {
    element: h(
      "div",
      {},
      heading("Overlays and view"),
      h("div", { className: "checks" }, ...[...boxes, times, free].map(({ element }) => element)),
      h("label", { className: "row" }, "Quality", quality),
    ),
    update({ view }) {
      show(view);
      times.input.checked = !frameTimes.hidden;
    },
  };
}

function createJoints(studio: Studio): Part {
  const hint = emptyHint("Name a matrix to see it here:", codeLine('joint "knee"'));
  const list = h("select", { className: "joints", size: 9, ariaLabel: "Joints" });
  list.onchange = () =>
    studio.command({
      do: "chooseJoint",
      index: list.selectedIndex > 0 ? list.selectedIndex - 1 : null,
    });
  const more = h("p", { className: "hint" });
  const name = heading("");
  const matrix = h("div");
  const stepTo = button("", () =>
    studio.command({ do: "goToJoint", index: list.selectedIndex - 1 }),
  );
  const chosen = h("div", {}, name, matrix, stepTo);

  const showJoints = whenChanged((joints: Joints | null) => {
    const { rows, count } = joints ?? { rows: [], count: 0 };
    const labels = rows.map(
      ({ name, depth, owner }) =>
        "\u00a0\u00a0".repeat(Math.min(depth, DEEPEST_INDENT)) +
        name +
        (owner ? ` (${owner})` : ""),
    );
    const selected = list.selectedIndex;
    fill(list, new Option("none"), ...labels.map((label) => new Option(label)));
    list.selectedIndex = selected;
    list.hidden = count === 0;
    hint.hidden = count > 0;
    setText(more, count > rows.length ? `The first ${rows.length} of ${count}.` : "");
  });
  const showChoice = whenChanged((index: number) => (list.selectedIndex = index + 1));
  const showChosen = whenChanged((joint: ChosenJoint | null) => {
    chosen.hidden = !joint;
    showChoice(joint?.index ?? -1);
    if (!joint) return;
    setText(name, `“${joint.name}” in the world`);
    fill(matrix, matrixTable(`The matrix of ${joint.name}`, joint.matrix));
    setText(stepTo, `Step to ${describeLine(joint.place)}`);
  });
  return {
    element: h("div", {}, heading("Joints"), hint, list, more, chosen),
    update({ joints, chosenJoint }) {
      showJoints(joints);
      showChosen(chosenJoint);
    },
  };
}

/** `frameTimes` is the readout over the picture, which this panel shows and hides. */
export function createScene(studio: Studio, frameTimes: HTMLElement): Part {
  const parts = [createSettings(studio, frameTimes), createJoints(studio)];
  return {
    element: h("div", {}, ...parts.map(({ element }) => element)),
    update: (state) => parts.forEach((part) => part.update(state)),
  };
}
