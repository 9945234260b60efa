import type { BuildOptions } from "esbuild";
import { words } from "./words";

/** How every script and style sheet is bundled. */
export const bundling = {
  bundle: true,
  minify: true,
  target: "es2022",
  loader: { ".mm": "text" },
  define: { BUILT_IN_WORDS: JSON.stringify(words) },
} satisfies BuildOptions;
