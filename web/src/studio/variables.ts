// The panel of sliders, curves and a game's state.
import type { ProgramInfo, Studio, StudioState, Values, Variable } from "../engine/types";
import { codeLine } from "../language/words";
import { button, fill, h, iconButton, setText, whenChanged } from "../ui/dom";
import { attempt, copy, tell } from "../ui/notices";
import { emptyHint, fixed, heading } from "./format";
import type { Part } from "./part";

const MOST_ROWS = 1000;
const SLIDER_STEPS = 100; // at least; a step is a power of ten

interface Row {
  readonly element: HTMLElement;
  show(value: number | null, state: StudioState): void;
}

function short(value: number): string {
  return String(Number(value.toPrecision(6)));
}

function sliderRow(studio: Studio, { name, low, high }: Variable): Row {
  const limits = { min: String(low), max: String(high) };
  const step =
    high > low ? String(Number(`1e${Math.floor(Math.log10((high - low) / SLIDER_STEPS))}`)) : "any";
  const slider = h("input", { type: "range", ...limits, step, ariaLabel: name });
  const number = h("input", {
    type: "number",
    ...limits,
    step: "any",
    ariaLabel: `Value of ${name}`,
  });
  const set = (value: number | null) => studio.command({ do: "set", name, value });
  for (const input of [slider, number]) {
    input.oninput = () => {
      if (Number.isFinite(input.valueAsNumber)) set(input.valueAsNumber);
    };
  }
  const reset = iconButton("reset", `Reset ${name}`, () => set(null));
  return {
    element: h("div", { className: "slider" }, h("code", {}, name), number, reset, slider),
    show(value) {
      // The engine's answer lags the hand, so the control in use is left alone.
      for (const input of [slider, number]) {
        if (value !== null && !input.matches(":focus, :active")) input.value = short(value);
      }
    },
  };
}

function curveRow(studio: Studio, { name, form }: Variable): Row {
  const number = h("code", { className: "number", ariaHidden: "true" });
  const element = button("", () => studio.command({ do: "togglePlot", name }));
  element.ariaLabel = `Plot ${name}`;
  fill(
    element,
    h("i"),
    h("code", {}, name),
    h("small", {}, form === "formula" ? "" : form),
    number,
  );
  return {
    element,
    show(value, { curves }) {
      const plot = curves.plots.find((other) => other.name === name);
      element.ariaPressed = String(plot !== undefined);
      element.className = plot ? `row plot-${plot.slot}` : "row";
      setText(number, value === null ? "–" : fixed(value));
    },
  };
}

async function copySettings({ program, values }: StudioState): Promise<void> {
  const options = program.variables.flatMap(({ name, form }, index) => {
    const value = values?.variables[index] ?? null;
    return form === "param" && value !== null ? [`--set ${name}=${short(value)}`] : [];
  });
  await copy(options.join(" "));
  tell(`Copied ${options.join(" ")}`);
}

export function createVariables(studio: Studio): Part {
  const sliders = h("div");
  const curves = h("div");
  const gameState = h("div");
  const copyButton = button("Copy as --set options", () => {
    if (studio.state) attempt(copySettings(studio.state));
  });

  let rows: { index: number; row: Row }[] = [];
  let built = "";
  // Most edits leave the variables as they were, and then the controls keep their focus.
  const build = whenChanged(({ variables }: ProgramInfo) => {
    const signature = JSON.stringify(variables);
    if (signature === built) return;
    built = signature;
    const all = [...variables.entries()];
    const params = all.filter(([, { form }]) => form === "param");
    const [sliderRows, curveRows] = [
      params
        .slice(0, MOST_ROWS)
        .map(([index, variable]) => ({ index, row: sliderRow(studio, variable) })),
      all
        .slice(0, MOST_ROWS)
        .map(([index, variable]) => ({ index, row: curveRow(studio, variable) })),
    ];
    rows = [...sliderRows, ...curveRows];
    fill(
      sliders,
      heading("Sliders"),
      ...sliderRows.map(({ row }) => row.element),
      params.length > 0
        ? copyButton
        : emptyHint("Each param gets a slider here:", codeLine("param stride = 0.5, 0, 1")),
    );
    fill(
      curves,
      heading("Curves"),
      all.length > 0
        ? h("p", { className: "hint" }, "Choose a variable to plot it on the timeline.")
        : emptyHint("Each variable can be plotted:", codeLine("var swing = sin(t)")),
      ...curveRows.map(({ row }) => row.element),
      all.length > MOST_ROWS &&
        h("p", { className: "hint" }, `And ${all.length - MOST_ROWS} more.`),
    );
  });

  const showState = whenChanged(({ state }: Values) => {
    const line = ({ name, value }: Values["state"][number]) =>
      h(
        "div",
        { className: "row" },
        h("code", {}, name),
        h("code", { className: "number" }, value),
      );
    fill(gameState, state.length > 0 && heading("State"), ...state.slice(0, MOST_ROWS).map(line));
  });

  return {
    element: h("div", {}, sliders, curves, gameState),
    update(state) {
      const { values } = state;
      if (!values) return;
      build(state.program);
      for (const { index, row } of rows) row.show(values.variables[index] ?? null, state);
      showState(values);
    },
  };
}
