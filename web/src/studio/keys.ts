// The studio's keys, and the dialog that lists them. F5, F6, F7, F11 and F12 stay the browser's.
import type { Command, Panel, Studio } from "../engine/types";
import { h } from "../ui/dom";
import { openDialog } from "../ui/popups";

export interface Binding {
  /** As KeyboardEvent.key, after any of "Ctrl+", "Alt+" and "Shift+". Ctrl is ⌘ too. */
  readonly keys: readonly string[];
  readonly help: string;
  /** Left out where other code takes the key, and the binding only tells of it. */
  readonly run?: () => void;
}

export interface KeyGroup {
  readonly title: string;
  readonly bindings: readonly Binding[];
}

export function togglePanel(studio: Studio, panel: Panel): void {
  studio.command({ do: "panel", panel: studio.state?.view.panel === panel ? "none" : panel });
}

function keyName({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const name = key === " " ? "Space" : key.replace("Arrow", "");
  // A character such as "+" may need Shift to be typed at all.
  return (
    (ctrlKey || metaKey ? "Ctrl+" : "") +
    (altKey ? "Alt+" : "") +
    (shiftKey && name.length > 1 ? "Shift+" : "") +
    name
  );
}

export function listen(target: HTMLElement, bindings: readonly Binding[]): void {
  target.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
    const run = bindings.find(({ keys }) => keys.includes(keyName(event)))?.run;
    if (!run) return;
    event.preventDefault();
    run();
  });
}

export function showHelp(groups: readonly KeyGroup[]): void {
  const row = ({ keys, help }: Binding) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, ...keys.map((key) => h("kbd", {}, key))),
      h("td", {}, help),
    );
  const tables = groups.map(({ title, bindings }) =>
    h("table", {}, h("caption", {}, title), ...bindings.map(row)),
  );
  openDialog("Keys", h("div", { className: "help" }, ...tables)).classList.add("wide");
}

function bind(studio: Studio, keys: string[], help: string, command: Command): Binding {
  return { keys, help, run: () => studio.command(command) };
}

export function pageKeys(studio: Studio, frameTimes: HTMLElement, help: () => void): KeyGroup {
  const bindings = [
    { keys: ["F1"], help: "this help", run: help },
    {
      keys: ["F2"],
      help: "variables: sliders and curves",
      run: () => togglePanel(studio, "variables"),
    },
    {
      keys: ["F3"],
      help: "matrices: step through a frame",
      run: () => togglePanel(studio, "matrices"),
    },
    {
      keys: ["F4"],
      help: "scene: overlays, joints and paths",
      run: () => togglePanel(studio, "scene"),
    },
    bind(studio, ["Ctrl+Enter"], "play or pause", { do: "togglePlay" }),
    bind(studio, ["F8"], "the free view", { do: "toggleFreeView" }),
    bind(studio, ["Shift+F8"], "frame the scene again", { do: "resetView" }),
    { keys: ["F9"], help: "frame times", run: () => (frameTimes.hidden = !frameTimes.hidden) },
    {
      keys: ["Shift+F9"],
      help: "the octree's cells",
      run: () =>
        studio.command({
          do: "overlay",
          overlay: "cells",
          on: !studio.state?.view.overlays.includes("cells"),
        }),
    },
    bind(studio, ["F10"], "the next instruction, over a def", { do: "stepOver" }),
    bind(studio, ["Shift+F10"], "the previous, over a def", { do: "backOver" }),
  ];
  return { title: "Anywhere", bindings };
}

/** These serve on the picture, and on the debugger's own controls. */
export function stepKeys(studio: Studio): Binding[] {
  return [
    bind(studio, ["Down"], "the next instruction", { do: "stepInto" }),
    bind(studio, ["Up"], "the previous instruction", { do: "backInto" }),
  ];
}

export function pictureKeys(studio: Studio): KeyGroup {
  const bindings = [
    bind(studio, ["Space"], "play or pause", { do: "togglePlay" }),
    bind(studio, ["Home"], "back to the start", { do: "rewind" }),
    bind(studio, ["Left"], "one frame back", { do: "frameBack" }),
    bind(studio, ["Right"], "one frame on", { do: "frameOn" }),
    bind(studio, ["-"], "half the speed", { do: "slower" }),
    bind(studio, ["+", "="], "twice the speed", { do: "faster" }),
    ...stepKeys(studio),
    bind(
      studio,
      ["Enter", "Click"],
      "find the line that drew a shape; Enter takes the middle one",
      { do: "pick", x: 0.5, y: 0.5 },
    ),
    { keys: ["Shift+arrows", "Drag"], help: "orbit; the right button pans" },
    { keys: ["PageUp", "PageDown", "Wheel"], help: "zoom" },
    bind(studio, ["Escape"], "free the pointer; close the panel", { do: "panel", panel: "none" }),
  ];
  return { title: "On the picture, unless a game reads the key", bindings };
}
