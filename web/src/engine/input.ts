/** Turns keys, the mouse and fingers on the picture into orders for the studio. */
import type { Input } from "./protocol";
import type { Command, StudioState } from "./types";

const BUTTONS = ["mouse1", "mouse3", "mouse2"]; // by MouseEvent.button
const PIXELS_A_NOTCH = 100;
const LINES_A_NOTCH = 3;
const ZOOM_PER_NOTCH = 0.88; // as in render/studio/input.c, so that a pinch follows the fingers
const KEY_TURN = 0.04;

const VIEW_KEYS: Readonly<Record<string, Command>> = {
  "Shift+ArrowLeft": { do: "orbit", right: -KEY_TURN, down: 0 },
  "Shift+ArrowRight": { do: "orbit", right: KEY_TURN, down: 0 },
  "Shift+ArrowUp": { do: "orbit", right: 0, down: -KEY_TURN },
  "Shift+ArrowDown": { do: "orbit", right: 0, down: KEY_TURN },
  PageUp: { do: "zoom", notches: 1 },
  PageDown: { do: "zoom", notches: -1 },
};

/** The language's name for a key, by where it is on the keyboard: "KeyW" is "w". */
function keyName(code: string): string {
  const name = code.replace(/^(Key|Digit|Arrow|Numpad)|(?<=Shift|Control|Alt)(Left|Right)$/, "");
  return name === "Control" ? "ctrl" : name.toLowerCase();
}

interface Point {
  readonly x: number;
  readonly y: number;
}

export class PictureInput {
  readonly #listening = new AbortController();
  readonly #held = new Set<string>();
  readonly #fingers = new Map<number, Point>();

  constructor(
    private readonly element: HTMLElement,
    private readonly state: () => StudioState | null,
    private readonly send: (order: Input | Command) => void,
  ) {
    const options = { signal: this.#listening.signal, passive: false };
    element.style.touchAction = "none";
    element.addEventListener("keydown", (event) => this.#keyDown(event), options);
    element.addEventListener("keyup", (event) => this.#keyUp(keyName(event.code)), options);
    element.addEventListener("blur", () => this.#held.forEach((key) => this.#keyUp(key)), options);
    element.addEventListener("pointerdown", (event) => this.#pointerDown(event), options);
    element.addEventListener("pointermove", (event) => this.#pointerMove(event), options);
    element.addEventListener("pointerup", (event) => this.#fingerUp(event, true), options);
    element.addEventListener("pointercancel", (event) => this.#fingerUp(event, false), options);
    // Pointer events tell only of a mouse's first button down and last button up.
    element.addEventListener("mousedown", (event) => this.#buttonDown(event), options);
    element.addEventListener("mouseup", (event) => this.#release(event.button, true), options);
    element.addEventListener("wheel", (event) => this.#wheel(event), options);
    element.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    document.addEventListener(
      "pointerlockchange",
      () => send({ do: "capture", on: this.#isLocked }),
      options,
    );
  }

  /** Gives the pointer back once the game stops. */
  follow(): void {
    if (this.#isLocked && !this.#wantsLock) document.exitPointerLock();
  }

  dispose(): void {
    if (this.#isLocked) document.exitPointerLock();
    this.#listening.abort();
  }

  get #isLocked(): boolean {
    return document.pointerLockElement === this.element;
  }

  get #wantsLock(): boolean {
    const state = this.state();
    return (
      state !== null && state.program.locksPointer && state.timeline.playing && !state.view.isFree
    );
  }

  // ---- Keys ----

  #keyDown(event: KeyboardEvent): void {
    if (event.target !== this.element || event.metaKey) return;
    const key = keyName(event.code);
    const keys = this.state()?.program.keys ?? [];
    const isShortcut =
      (event.ctrlKey && !keys.includes("ctrl")) || (event.altKey && !keys.includes("alt"));
    const leaves = key === "tab" && event.shiftKey; // so that no program can trap the focus
    const viewOrder = VIEW_KEYS[(event.shiftKey ? "Shift+" : "") + event.key];
    if (key === "escape" && this.#isLocked) {
      document.exitPointerLock();
    } else if (isShortcut || leaves) {
      return;
    } else if (keys.includes(key)) {
      if (!this.#held.has(key)) this.send({ do: "key", key, down: true });
      this.#held.add(key);
    } else if (viewOrder) {
      this.send(viewOrder);
    } else {
      return;
    }
    event.preventDefault();
  }

  #keyUp(key: string): void {
    if (this.#held.delete(key)) this.send({ do: "key", key, down: false });
  }

  // ---- The mouse ----

  #point(event: MouseEvent): void {
    const box = this.element.getBoundingClientRect();
    const x = (event.clientX - box.left) / box.width;
    this.send({ do: "point", x, y: (event.clientY - box.top) / box.height });
  }

  #buttonDown(event: MouseEvent): void {
    const key = BUTTONS[event.button];
    if (!key) return;
    event.preventDefault(); // or a drag would select text, and the middle button scroll
    if (this.#wantsLock && !this.#isLocked) {
      // A browser refuses for a moment after Esc; the next click will do.
      Promise.resolve(this.element.requestPointerLock()).catch(() => undefined);
    } else {
      this.send({ do: "press", key, shift: event.shiftKey });
    }
  }

  #release(button: number, mayClick: boolean): void {
    const key = BUTTONS[button];
    if (key) this.send({ do: "release", key, mayClick });
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    const notch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? PIXELS_A_NOTCH : LINES_A_NOTCH;
    this.send({ do: "zoom", notches: -event.deltaY / notch });
  }

  // ---- Any pointer. One finger is the first button; two pan and zoom. ----

  #pointerDown(event: PointerEvent): void {
    this.element.focus({ preventScroll: true });
    if (this.#isLocked) return;
    this.element.setPointerCapture(event.pointerId);
    if (event.pointerType === "mouse") {
      this.#point(event);
      return;
    }
    event.preventDefault(); // or mouse events would follow
    this.#fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    if (this.#fingers.size > 1) {
      this.#release(0, false);
    } else {
      this.#point(event);
      this.send({ do: "press", key: "mouse1", shift: false });
    }
  }

  #pointerMove(event: PointerEvent): void {
    const before = this.#fingers.get(event.pointerId);
    const now = { x: event.clientX, y: event.clientY };
    const other = [...this.#fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (before) this.#fingers.set(event.pointerId, now);
    if (this.#isLocked) {
      this.send({ do: "motion", right: event.movementX, down: event.movementY });
    } else if (before && other) {
      this.#pinch(before, now, other);
    } else if (before && this.#wantsLock) {
      this.send({ do: "motion", right: now.x - before.x, down: now.y - before.y });
    } else {
      this.#point(event);
    }
  }

  #pinch(before: Point, now: Point, other: Point): void {
    const gap = (finger: Point) => Math.max(1, Math.hypot(finger.x - other.x, finger.y - other.y));
    const share = 0.5 / this.element.clientHeight; // the point between them moves half as far
    this.send({ do: "pan", right: (now.x - before.x) * share, down: (now.y - before.y) * share });
    this.send({ do: "zoom", notches: Math.log(gap(before) / gap(now)) / Math.log(ZOOM_PER_NOTCH) });
  }

  #fingerUp(event: PointerEvent, mayClick: boolean): void {
    if (this.#fingers.delete(event.pointerId)) this.#release(0, mayClick);
  }
}
