import { h } from "../ui/dom";
import { colorLine, type Words } from "./tokens";

declare const BUILT_IN_WORDS: Words; // site/words.ts gives it to the bundler

export const words = BUILT_IN_WORDS;

/** A line of source, in colour. */
export function codeLine(line: string): HTMLElement {
  const pieces = colorLine(line, words);
  return h(
    "code",
    {},
    ...pieces.map(({ text, className }) => (className ? h("span", { className }, text) : text)),
  );
}
