// The buttons of time, and the bar with its ruler, keys and curves.
import type { Command, Curves, Studio, Timeline } from "../engine/types";
import { fill, h, icon, iconButton, setText, svg, whenChanged } from "../ui/dom";
import type { Icon } from "../ui/icons";
import { fixed } from "./format";
import type { Part } from "./part";

const FRAME_RATE = 60;
const MOST_MARKS = 8;

function placed(element: HTMLElement, share: number): HTMLElement {
  element.style.left = `${100 * share}%`;
  return element;
}

/** Marks at round times: 1, 2 or 5 times a power of ten apart. */
function rulerMarks(start: number, length: number): HTMLElement[] {
  const power = 10 ** Math.floor(Math.log10(length / MOST_MARKS));
  const gap = power * ([1, 2, 5].find((factor) => length / (factor * power) <= MOST_MARKS) ?? 10);
  const first = Math.ceil(start / gap);
  return Array.from({ length: MOST_MARKS }, (_, i) => (first + i) * gap)
    .filter((time) => time < start + 0.97 * length)
    .map((time) =>
      placed(h("span", {}, String(Number(time.toPrecision(10)))), (time - start) / length),
    );
}

function curvePaths({ plots, low, high }: Curves): SVGElement[] {
  return plots.map(({ slot, values }) => {
    const points = values.map((value, i) => {
      if (value === null) return "";
      const pen = (values[i - 1] ?? null) === null ? "M" : "L";
      return `${pen}${(i / (values.length - 1)).toFixed(4)} ${((high - value) / (high - low)).toFixed(4)}`;
    });
    return svg("path", { class: `plot-${slot}`, d: points.join("") });
  });
}

function createBar(studio: Studio): Part {
  const ruler = h("div", { className: "ruler" });
  const keys = h("div", { className: "keys" });
  const played = h("div", { className: "played" });
  const graph = svg("svg", { class: "graph", viewBox: "0 0 1 1", preserveAspectRatio: "none" });
  const legend = h("div", { className: "legend" });
  const slider = h("input", { type: "range", min: "0", value: "0", ariaLabel: "Time" });
  slider.oninput = () =>
    studio.command({ do: "scrub", share: slider.valueAsNumber / Number(slider.max) });
  const element = h(
    "div",
    { className: "bar" },
    h("div", { ariaHidden: "true" }, played, ruler, keys, graph, legend),
    slider,
  );

  let span = { start: NaN, length: NaN };
  const showCurves = whenChanged((curves: Curves) => {
    element.classList.toggle("has-curves", curves.plots.length > 0);
    fill(graph, ...curvePaths(curves));
    fill(keys, ...curves.keys.map((time) => placed(h("span"), (time - span.start) / span.length)));
    const names = curves.plots.map(({ name, slot }) => h("b", { className: `plot-${slot}` }, name));
    fill(legend, ...names, names.length > 0 && `${fixed(curves.low)} to ${fixed(curves.high)}`);
  });

  return {
    element,
    update({ timeline: { time, start, length, reached }, curves, program }) {
      if (start !== span.start || length !== span.length) {
        span = { start, length };
        fill(ruler, ...rulerMarks(start, length));
        slider.max = String(Math.max(1, Math.round(length * FRAME_RATE)));
      }
      showCurves(curves);
      played.style.width = `${(100 * ((program.isGame ? reached : time) - start)) / length}%`;
      if (!slider.matches(":active"))
        slider.valueAsNumber = Math.round((time - start) * FRAME_RATE);
      slider.ariaValueText = `${time.toFixed(2)} seconds`;
    },
  };
}

export function createTimeline(studio: Studio): Part {
  const control = (name: Icon, label: string, command: Command) =>
    iconButton(name, label, () => studio.command(command));
  const play = control("play", "Play", { do: "togglePlay" });
  play.className = "primary square play";
  const loop = iconButton("loop", "Loop", () =>
    studio.command({ do: "loop", on: loop.ariaPressed !== "true" }),
  );
  const speed = h("span", { className: "speed" }, "1×");
  const clock = h("span", { className: "clock", role: "timer" }, "t = 0.000");
  const bar = createBar(studio);
  const buttons = h(
    "div",
    { className: "transport" },
    play,
    control("rewind", "Back to the start", { do: "rewind" }),
    control("left", "One frame back", { do: "frameBack" }),
    control("right", "One frame on", { do: "frameOn" }),
    loop,
    control("minus", "Half the speed", { do: "slower" }),
    speed,
    control("plus", "Twice the speed", { do: "faster" }),
    clock,
  );

  const showPlaying = whenChanged((playing: Timeline["playing"]) => {
    play.ariaLabel = play.title = playing ? "Pause" : "Play";
    fill(play, icon(playing ? "pause" : "play"));
  });
  return {
    element: h(
      "div",
      { className: "timeline", role: "group", ariaLabel: "Timeline" },
      buttons,
      bar.element,
    ),
    update(state) {
      const { timeline } = state;
      showPlaying(timeline.playing);
      loop.ariaPressed = String(timeline.loops);
      loop.disabled = state.program.isGame;
      setText(speed, timeline.speed < 1 ? `1/${1 / timeline.speed}×` : `${timeline.speed}×`);
      const { seeking, time } = timeline;
      setText(
        clock,
        seeking === null ? `t = ${time.toFixed(3)}` : `seeking ${Math.floor(100 * seeking)}%`,
      );
      bar.update(state);
    },
  };
}
