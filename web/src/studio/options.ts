// What a page takes after the `#` of its address.
import type { Quality } from "../engine/types";
import { warn } from "../ui/notices";

export const qualities: readonly Quality[] = ["best", "high", "medium", "low", "lowest"];

export interface PageOptions {
  readonly time: number;
  readonly paused: boolean;
  readonly quality: Quality | null;
  /** The picture alone fills the window. */
  readonly bare: boolean;
}

/** Warns of a value that it cannot use. */
export function readOptions(): PageOptions {
  const fields = new URLSearchParams(location.hash.slice(1));
  const time = Number(fields.get("time"));
  const isTime = Number.isFinite(time) && time >= 0;
  const quality = qualities.find((level) => level === fields.get("quality")) ?? null;
  if (!isTime) warn("The address's time was ignored: it must be seconds, as in time=1.5.");
  if (fields.has("quality") && !quality) {
    warn(`The address's quality was ignored: it must be one of ${qualities.join(", ")}.`);
  }
  return {
    time: isTime ? time : 0,
    paused: fields.has("paused"),
    quality,
    bare: fields.has("bare"),
  };
}
