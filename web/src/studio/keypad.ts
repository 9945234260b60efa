// A button for each key that a game reads. The style sheet shows them only on a touch screen.
import type { ProgramInfo, Studio } from "../engine/types";
import { fill, h, whenChanged } from "../ui/dom";
import type { Part } from "./part";

const ARROWS: Partial<Record<string, string>> = { left: "←", up: "↑", down: "↓", right: "→" };

export function createKeypad(studio: Studio): Part {
  const element = h("div", { className: "keypad", role: "group", ariaLabel: "The game's keys" });
  const keyButton = (key: string) => {
    const control = h("button", { type: "button", ariaLabel: key }, ARROWS[key] ?? key);
    control.onpointerdown = ({ pointerId }) => {
      control.setPointerCapture(pointerId);
      studio.command({ do: "key", key, down: true });
    };
    control.onlostpointercapture = () => studio.command({ do: "key", key, down: false });
    control.oncontextmenu = (event) => event.preventDefault(); // which a long press would open
    return control;
  };
  const show = whenChanged(({ keys }: ProgramInfo) =>
    fill(element, ...keys.filter((key) => key !== "mouse1").map(keyButton)),
  );
  return { element, update: ({ program }) => show(program) };
}
