/** What an encoder is given. */
export interface Footage {
  readonly width: number;
  readonly height: number;
  readonly fps: number;
  /** 1 or more. */
  readonly count: number;
  /** Draws one: sRGB and alpha, top row first. Going back in a game replays it, so go in order. */
  frame(index: number): Promise<Uint8Array<ArrayBuffer>>;
  reportProgress(share: number): void;
}
