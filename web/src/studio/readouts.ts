// Small things that the studio tells: frame times, a game's keys, and what `print` wrote.
import type { Speed, Studio } from "../engine/types";
import { fill, h, iconButton, setText, whenChanged } from "../ui/dom";
import type { Part } from "./part";

const MOST_PRINTS = 200;

export function createFrameTimes(): Part {
  const element = h("div", { className: "frame-times", hidden: true });
  const milliseconds = (seconds: number) => `${(1000 * seconds).toFixed(1)} ms`;
  const show = whenChanged(({ interval, world, picture }: Speed) => {
    const rate = interval > 0 ? Math.round(1 / interval) : "–";
    setText(
      element,
      `${rate} frames a second\nworld ${milliseconds(world)}\npicture ${milliseconds(picture)}`,
    );
  });
  return { element, update: ({ speed }) => show(speed) };
}

/** Tells how to start playing, or to take over from a replay. The style sheet hides it during play. */
export function createInvitation(): Part {
  const lead = h("b");
  const keys = h("span");
  const element = h("div", { className: "invitation", hidden: true }, lead, keys);
  const showKeys = whenChanged((names: string) =>
    fill(keys, ...names.split(" ").map((name) => h("kbd", {}, name))),
  );
  return {
    element,
    update({ program, timeline }) {
      const names = [...program.keys, ...(program.locksPointer ? ["mouse"] : [])];
      element.hidden = names.length === 0;
      element.classList.toggle("replaying", timeline.replaying);
      setText(lead, timeline.replaying ? "Replaying. To take over:" : "Click the picture to play");
      showKeys(names.join(" "));
    },
  };
}

export function createOutput(studio: Studio): {
  element: HTMLElement;
  add: (lines: readonly string[]) => void;
  clear: () => void;
} {
  const text = h("pre", { tabIndex: 0, role: "log", ariaLive: "off", ariaLabel: "Printed lines" });
  let kept: string[] = [];
  const clear = () => {
    kept = [];
    element.hidden = true;
  };
  const element = h(
    "div",
    { className: "output", hidden: true },
    text,
    iconButton("close", "Clear the printed lines", clear),
  );
  const add = (lines: readonly string[]) => {
    if (lines.length === 0) return;
    kept = [...kept, ...lines].slice(-MOST_PRINTS);
    element.hidden = false;
    text.textContent = kept.join("\n");
    text.scrollTop = text.scrollHeight;
  };
  studio.on("prints", add);
  return { element, add, clear };
}
