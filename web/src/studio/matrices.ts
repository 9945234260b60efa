// The matrix debugger's panel: its buttons, what the step did, and the whole stack after it.
import type { Command, Step, Studio, Vector } from "../engine/types";
import { codeLine } from "../language/words";
import { button, type Child, fill, h, setText, whenChanged } from "../ui/dom";
import { describeLine, fixed, heading, matrixTable } from "./format";
import { listen, stepKeys } from "./keys";
import type { Part } from "./part";

function point(label: string, place: Vector | null): Child {
  const numbers = place && h("code", { className: "number" }, place.map(fixed).join(", "));
  return numbers && h("div", { className: "row" }, label, numbers);
}

function stackLevels({ stack, before }: Step): HTMLElement[] {
  return stack.map(({ level, matrix, pushedAt, joint }, depth) =>
    h(
      "div",
      { className: depth === 0 ? "level top" : "level" },
      h(
        "p",
        {},
        h("b", {}, depth === 0 ? `${level} top` : String(level)),
        pushedAt && h("span", {}, `push, ${describeLine(pushedAt)}`),
        joint !== null && h("q", {}, joint),
      ),
      matrixTable(`Level ${level} of the stack`, matrix, depth === 0 ? before : null),
    ),
  );
}

function chainRows({ chain }: Step): HTMLElement[] {
  return chain.map(({ label, place }) =>
    h(
      "div",
      { className: "row" },
      h("code", {}, label),
      h("small", { className: "number" }, describeLine(place)),
    ),
  );
}

export function createMatrices(studio: Studio): Part {
  const move = (label: string, title: string, command: Command) =>
    Object.assign(
      button(label, () => studio.command(command)),
      { title },
    );
  const slider = h("input", { type: "range", min: "1", ariaLabel: "Step" });
  slider.oninput = () => studio.command({ do: "goToStep", index: slider.valueAsNumber - 1 });
  const count = h("span");
  const controls = h(
    "div",
    { className: "stepper" },
    move("Back", "The previous instruction (Up)", { do: "backInto" }),
    move("Into", "The next instruction, into a def (Down)", { do: "stepInto" }),
    move("Over", "The next instruction, over a def (F10)", { do: "stepOver" }),
    move("Out", "The instruction after this def or loop", { do: "stepOut" }),
    h("div", {}, slider, count),
  );
  listen(controls, stepKeys(studio));
  const title = h("h3", { ariaLive: "polite" });
  const source = h("p", { className: "step-source" });
  const effect = h("div", { className: "effect" });
  const stack = h("div");

  // On a narrow screen the source is out of sight, so the panel quotes the line.
  let quoted = "";
  const quote = async ({ place }: Step) => {
    const wanted = (quoted = describeLine(place));
    const line = (await studio.source(place.file))?.split("\n", place.line).at(-1) ?? "";
    if (wanted === quoted) fill(source, codeLine(line.trim()));
  };

  const show = whenChanged((step: Step | null) => {
    controls.hidden = !step;
    if (!step) {
      setText(title, "This frame has no instruction to step through.");
      for (const part of [source, effect, stack]) fill(part);
      return;
    }
    slider.max = String(step.count);
    if (!slider.matches(":active")) slider.valueAsNumber = step.index + 1;
    setText(count, `step ${step.index + 1} of ${step.count}`);
    setText(title, `${step.name}, ${describeLine(step.place)}`);
    void quote(step);
    fill(
      effect,
      h("p", {}, step.explanation),
      step.factor && matrixTable("The step's matrix", step.factor),
      point("Origin", step.origin),
      point("Clicked", step.clicked),
    );
    fill(
      stack,
      heading("The stack, after this step"),
      ...stackLevels(step),
      heading(step.actor === 0 ? "Chain of calls" : `Chain of calls, for actor ${step.actor}`),
      ...chainRows(step),
    );
  });

  return {
    element: h("div", {}, controls, title, source, effect, stack),
    update: ({ step }) => show(step),
  };
}
