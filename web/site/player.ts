// player.html: the template of a program as one file. Whoever fills it replaces, once each,
//
//   @MM_TITLE@     with the title, escaped for HTML
//   @MM_PROGRAM@   with base64 of the gzipped .mmb
//   @MM_FONT@      with base64 of the gzipped font if the program writes text, or else nothing
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { bundling } from "./bundle";
import { basePolicy, head, workspace } from "./page";
import { siteFolder, writeSite } from "./paths";

async function bundled(entry: string): Promise<string> {
  const { outputFiles } = await build({
    ...bundling,
    entryPoints: [entry],
    format: "iife",
    write: false,
  });
  return outputFiles.map(({ text }) => text).join("");
}

function data(id: string, base64: string): string {
  return `<script type="application/gzip" id="${id}">${base64}</script>`;
}

/** The engine with no assembler, under the names that a Studio asks for. */
function engineFile(extension: string): string {
  return data(
    `studio.${extension}`,
    gzipSync(readFileSync(`${siteFolder}/engine/player.${extension}`), { level: 9 }).toString(
      "base64",
    ),
  );
}

export async function makePlayer(): Promise<void> {
  const script = await bundled("src/player/one-file.ts");
  const hash = createHash("sha256").update(script).digest("base64");
  const policy = `${basePolicy}; script-src 'sha256-${hash}' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; img-src data:`;
  // The script comes before the data, so that a file that is cut short can still say so.
  writeSite(
    "player.html",
    `${head("@MM_TITLE@", policy)}
<style>${await bundled("styles/embed.css")}</style>
<body class="embed">
${workspace}
<script type="module">${script}</script>
${engineFile("js")}
${engineFile("wasm")}
${data("font.ttf", "@MM_FONT@")}
${data("program", "@MM_PROGRAM@")}
</html>
`,
  );
}
