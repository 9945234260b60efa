import type { StudioState } from "../engine/types";

/** A piece of the studio's face. `update` is called after every picture, so it must be quick. */
export interface Part {
  readonly element: HTMLElement;
  update(state: StudioState): void;
}
