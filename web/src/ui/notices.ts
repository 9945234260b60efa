// Short messages in a corner of the window.
import { button, h, iconButton } from "./dom";

export interface Action {
  readonly label: string;
  readonly run: () => void;
}

const MOST_NOTICES = 4;
const REMARK_MILLISECONDS = 5000;

const area = h("div", { className: "notices", ariaLive: "polite" });
document.body.append(area);

function show(text: string, role: "status" | "alert", action?: Action): HTMLElement {
  const notice: HTMLElement = h(
    "div",
    { className: `notice ${role}`, role },
    h("p", {}, text),
    action !== undefined &&
      button(action.label, () => {
        notice.remove();
        action.run();
      }),
    iconButton("close", "Dismiss", () => notice.remove()),
  );
  for (const other of [...area.children]) {
    if (other.textContent === notice.textContent) other.remove();
  }
  area.append(notice);
  if (area.children.length > MOST_NOTICES) area.firstElementChild?.remove();
  return notice;
}

/** A remark. It goes by itself, unless it offers an action. */
export function tell(text: string, action?: Action): HTMLElement {
  const notice = show(text, "status", action);
  if (!action) setTimeout(() => notice.remove(), REMARK_MILLISECONDS);
  return notice;
}

/** A problem. It stays until it is dismissed, or the caller removes it. */
export function warn(text: string, action?: Action): HTMLElement {
  return show(text, "alert", action);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Lets work go on in the background, and shows its failure, if it fails. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => warn(messageOf(error)));
}

export async function copy(text: string): Promise<void> {
  if (!isSecureContext)
    throw new Error(`This page may not use the clipboard. Copy by hand: ${text}`);
  await navigator.clipboard.writeText(text);
}
