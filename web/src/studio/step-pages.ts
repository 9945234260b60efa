// The lower part of the debugger's panel: the stack, a point's way to the screen, or the values.
import type { Pipeline, Step, StepValue } from "../engine/types";
import { type Child, h } from "../ui/dom";
import { describeLine, heading, matrixTable, numberTable } from "./format";

function stackPage({ stack, before }: Step): Child[] {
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

function pipelinePage(way: Pipeline): Child[] {
  // Points stand out from the matrices between them, as the top of the stack does.
  const box = (caption: string, numbers: readonly number[]) =>
    h(
      "div",
      { className: numbers.length === 4 ? "level top" : "level" },
      h("p", {}, caption),
      numberTable(caption, numbers),
    );
  const pixel = way.pixel.map((coordinate) => coordinate.toFixed(1)).join(", ");
  return [
    box(way.isClicked ? "The point that you clicked" : "The origin; or click a shape", [
      ...way.local,
      1,
    ]),
    box("top matrix × that: in the world", [...way.world, 1]),
    box("The view matrix undoes the camera's", [...way.view, 0, 0, 0, 1]),
    box("view × world: from the eye", [...way.eye, 1]),
    box(`The projection, for near ${way.near}, far ${way.far}`, way.projection),
    box("projection × eye: in clip space", way.clip),
    way.device && box("clip ÷ its w: the screen is −1 to 1", [...way.device, 1]),
    heading(way.device ? `Pixel ${pixel}` : "It is behind the eye"),
  ];
}

function valuesPage(values: readonly StepValue[]): Child[] {
  if (values.length === 0)
    return [h("p", { className: "hint" }, "This line sees no local, state or array.")];
  return values.flatMap(({ group, name, value, changed }, index) => [
    group !== values[index - 1]?.group && heading(group),
    h(
      "div",
      { className: "row" },
      h("code", {}, name),
      h("code", { className: "number" }, changed ? h("mark", {}, value) : value),
    ),
  ]);
}

export function stepPage(step: Step): Child[] {
  if (step.pipeline) return pipelinePage(step.pipeline);
  return step.values ? valuesPage(step.values) : stackPage(step);
}
