// The engine with no playground around it. browser.js bundles this, and tests call it as `engine`.
import { createAssembler } from "../../web/src/engine/assembler";
import { fetchFrom } from "../../web/src/engine/loader";
import { createStudio } from "../../web/src/engine/studio";
import { exportProgram } from "../../web/src/exports/export";

const load = fetchFrom("engine/");
const container = document.querySelector("main");
const assembler = createAssembler(load);
const studio = createStudio({ container, load });
const events = { picked: [], prints: [], notice: [], failure: [] };
for (const name of ["picked", "prints", "notice"])
  studio.on(name, (event) => events[name].push(event));
studio.on("failure", ({ kind, message }) => events.failure.push({ kind, message }));

/** Takes one text, or texts and arrays of bytes by path, of which the first is the main file. */
function project(files) {
  const entries = Object.entries(typeof files === "string" ? { "main.mm": files } : files);
  return { main: entries[0][0], files: new Map(entries) };
}

/** Assembles and shows. It gives the messages of whichever step failed. */
async function run(files, options = {}) {
  const source = project(files);
  const { program, messages } = await assembler.assemble(source);
  return program
    ? studio.run(program, { main: source.main, ...options })
    : { shown: false, messages };
}

async function exportBytes(request, options = {}) {
  const { file, warnings } = await exportProgram(await studio.scene(), request, {
    load,
    ...options,
  });
  return { bytes: new Uint8Array(await file.arrayBuffer()), type: file.type, warnings };
}

globalThis.engine = { assembler, studio, events, project, run, exportBytes };
