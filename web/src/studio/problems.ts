// What lies over the foot of the picture: errors, warnings, and failures of the engine.
import type { Message } from "../engine/types";
import { button, type Child, fill, h } from "../ui/dom";
import { describeLine } from "./format";

const MOST_MESSAGES = 20;

/** What a page with an editor can do about a message. */
export interface MessageActions {
  readonly reveal: (message: Message) => void;
  readonly fix: (message: Message) => void;
}

export class Problems {
  readonly element = h("div", { className: "problems", role: "log", ariaLabel: "Problems" });
  private shown = "";

  constructor(private readonly actions: MessageActions | null) {}

  /** A failure comes with a way to try again, where that could help. */
  show(
    messages: readonly Message[],
    failure: { text: string; retry: (() => void) | null } | null,
  ): void {
    const signature = JSON.stringify([messages, failure?.text]);
    if (signature === this.shown) return;
    this.shown = signature;
    fill(
      this.element,
      failure &&
        h(
          "div",
          { className: "problem error" },
          h("p", {}, failure.text),
          failure.retry && button("Try again", failure.retry),
        ),
      ...messages.slice(0, MOST_MESSAGES).map((message) => this.row(message)),
    );
  }

  private row(message: Message): HTMLElement {
    const { actions } = this;
    const { severity, text, file, line, fix } = message;
    let place: Child = null;
    if (file !== null && line > 0) {
      const label = describeLine({ file, line });
      place = actions
        ? button(label, () => actions.reveal(message), "place")
        : h("span", { className: "place" }, label);
    }
    return h(
      "div",
      { className: `problem ${severity}` },
      place,
      h("p", {}, h("b", {}, `${severity}: `), text),
      fix && actions && button(fix.title, () => actions.fix(message)),
    );
  }
}
