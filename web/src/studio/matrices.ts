// The matrix debugger's panel: its buttons, what the step did, and the state after it.
import type { Command, Step, Studio, Vector } from "../engine/types";
import { codeLine } from "../language/words";
import { button, type Child, fill, h, setText, whenChanged } from "../ui/dom";
import { describeLine, fixed, heading, matrixTable } from "./format";
import { listen, stepKeys } from "./keys";
import type { Part } from "./part";
import { stepPage } from "./step-pages";

function point(label: string, place: Vector | null): Child {
  const numbers = place && h("code", { className: "number" }, place.map(fixed).join(", "));
  return numbers && h("div", { className: "row" }, label, numbers);
}

/** A row of buttons, of which one is chosen. */
function segments<Name extends string>(
  label: string,
  names: readonly (readonly [Name, string])[],
  choose: (name: Name) => void,
) {
  const buttons = names.map(([name, text]) => ({
    name,
    element: button(text, () => choose(name), "quiet"),
  }));
  return {
    element: h(
      "div",
      { className: "segments", role: "group", ariaLabel: label },
      ...buttons.map(({ element }) => element),
    ),
    show(chosen: Name) {
      for (const { name, element } of buttons) element.ariaPressed = String(name === chosen);
    },
  };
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
  const details = h("div");
  const phases = segments(
    "What to step through",
    [
      ["draw", "Drawing"],
      ["tick", "Next tick"],
      ["start", "Start"],
    ],
    (phase) => studio.command({ do: "goToPhase", phase }),
  );
  const pages = segments(
    "What to show, after this step",
    [
      ["stack", "Stack"],
      ["pipeline", "To screen"],
      ["values", "Values"],
    ],
    (page) => studio.command({ do: "stepPage", page }),
  );

  // On a narrow screen the source is out of sight, so the panel quotes the line.
  let quoted = "";
  const quote = async ({ place }: Step) => {
    const wanted = (quoted = describeLine(place));
    const line = (await studio.source(place.file))?.split("\n", place.line).at(-1) ?? "";
    if (wanted === quoted) fill(source, codeLine(line.trim()));
  };

  const show = whenChanged((step: Step | null) => {
    controls.hidden = pages.element.hidden = !step;
    if (!step) {
      setText(title, "There is no instruction here to step through.");
      for (const part of [source, effect, details]) fill(part);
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
    pages.show(step.page);
    fill(
      details,
      ...stepPage(step),
      heading(step.actor === 0 ? "Chain of calls" : `Chain of calls, for actor ${step.actor}`),
      ...chainRows(step),
    );
  });

  return {
    element: h("div", {}, phases.element, controls, title, source, effect, pages.element, details),
    update({ step, view, program }) {
      phases.element.hidden = !program.isGame;
      phases.show(view.phase);
      show(step);
    },
  };
}
