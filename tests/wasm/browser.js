// Chromium, on a page that holds only the engine, for these tests and for tests/bench/web.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const site = process.env.MM_SITE ?? join(root, "build/web");
export const nativeMm = process.env.MM ?? join(root, "build/mm");
export const wasmMm = join(root, "build/wasm/tests/wasm/mm.js");

/** The packages are installed in web/. */
const requirePackage = createRequire(join(root, "web/package.json"));

/** Mesa's llvmpipe, which `mm render` draws with too where there is no GPU. */
const MESA = ["--use-angle=gl-egl", "--ignore-gpu-blocklist"];

/** These give the page a finer clock. */
const ISOLATION = [
  ["Cross-Origin-Opener-Policy", "same-origin"],
  ["Cross-Origin-Embedder-Policy", "require-corp"],
];

const PAGE = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><body style="margin: 0">
<main tabindex="0" style="position: fixed; inset: 0; outline: none"></main><script src="page.js"></script>`;

export function bundle(entry, options = {}) {
  const all = { entryPoints: [entry], bundle: true, write: false, ...options };
  return requirePackage("esbuild").buildSync(all).outputFiles[0].text;
}

/** Every file of programs/ and assets/, by its path in the repository, with `main` first. */
export function galleryProject(main) {
  const files = { [main]: "" };
  for (const folder of ["programs", "programs/parts", "assets"]) {
    for (const name of readdirSync(join(root, folder)).filter((name) =>
      /\.(mm|png|obj|glb|gltf|bvh)$/.test(name),
    )) {
      const bytes = readFileSync(join(root, folder, name));
      files[`${folder}/${name}`] = name.endsWith(".mm") ? bytes.toString() : new Uint8Array(bytes);
    }
  }
  return files;
}

function launchChromium(flags = MESA) {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return requirePackage("playwright-core").chromium.launch({ executablePath, args: flags });
}

export async function startBrowser(flags) {
  const script = bundle(join(root, "tests/wasm/page.js"));
  const server = createServer(({ url }, response) => {
    const file = join(site, "engine", basename(url));
    if (url === "/?isolated") for (const header of ISOLATION) response.setHeader(...header);
    if (/^\/($|\?)/.test(url)) response.setHeader("Content-Type", "text/html").end(PAGE);
    else if (url === "/page.js") response.end(script);
    else if (url.startsWith("/engine/") && existsSync(file)) response.end(readFileSync(file));
    else response.writeHead(404).end();
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const browser = await launchChromium(flags);
  return {
    browser,
    /** `prepare` gets the page before it is loaded. */
    async open({ width = 160, height = 120, isolated = false, prepare, ...options } = {}) {
      const page = await browser.newPage({ viewport: { width, height }, ...options });
      page.setDefaultTimeout(45_000);
      await prepare?.(page);
      await page.goto(`http://127.0.0.1:${server.address().port}/${isolated ? "?isolated" : ""}`);
      return page;
    },
    /** The newest of the page's workers that runs that script. */
    async workerNamed(page, script) {
      for (const worker of page.workers().reverse()) {
        if ((await worker.evaluate(() => self.name)) === script) return worker;
      }
      throw new Error(`no worker runs ${script}`);
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
