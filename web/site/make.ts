// Makes the static site around the engine, which web/build has already put in its folder.
import { rmSync } from "node:fs";
import { build } from "esbuild";
import { bundling } from "./bundle";
import { makeGallery } from "./gallery";
import { makeManual } from "./manual";
import { page, workspace } from "./page";
import { siteFolder, writeSite } from "./paths";
import { makePlayer } from "./player";

for (const folder of ["scripts", "styles", "manual", "examples"]) {
  rmSync(`${siteFolder}/${folder}`, { recursive: true, force: true });
}

const scripts = { ...bundling, outdir: `${siteFolder}/scripts` };
await Promise.all([
  build({
    ...scripts,
    entryPoints: { playground: "src/playground/main.ts", embed: "src/player/embed.ts" },
    format: "esm",
    splitting: true, // so that exporters and archives load only when they are needed
  }),
  build({ ...scripts, entryPoints: ["src/ui/site.ts"], format: "iife" }),
  build({
    ...bundling,
    entryPoints: ["playground", "embed", "reading"].map((name) => `styles/${name}.css`),
    outdir: `${siteFolder}/styles`,
  }),
  makeManual(),
  makeGallery(),
  makePlayer(),
]);

const common = { title: "Motion Machine", root: "", body: workspace };
writeSite("index.html", page({ ...common, section: "Playground", kind: "playground" }));
writeSite("embed.html", page({ ...common, section: null, kind: "embed" }));
