/** Each export has a worker of its own: the studio plays on, and to cancel is to end that worker. */
import { EngineFailure } from "../engine/failure";
import type { ConverterApi, FilmApi } from "../engine/protocol";
import { Remote } from "../engine/remote";
import type { Exported, ExportOptions, ExportRequest, Scene } from "../engine/types";

/** Seconds for one frame. The user can cancel sooner. */
const PATIENCE = 300;
const LONGEST_SIDE = 4096;
const MOST_FRAMES = 100_000;
const FASTEST_GIF = 50; // browsers slow down a GIF whose delays are shorter

/** Why it cannot be done, or null. Each test also fails for NaN. */
function objectionTo(request: ExportRequest): string | null {
  if (request.format !== "glb") {
    const sides = [request.width, request.height];
    if (!sides.every((side) => Number.isInteger(side) && side >= 1 && side <= LONGEST_SIDE)) {
      return `The width and height must be whole numbers from 1 to ${LONGEST_SIDE}.`;
    }
    if (request.format === "mp4" && sides.some((side) => side % 2 === 1)) {
      return "An MP4 needs an even width and height.";
    }
  }
  if (request.format === "png") return null;
  const { start, duration, fps } = request;
  if (!(start >= 0 && start < Infinity && duration >= 0 && fps > 0)) {
    return "The start and length must be 0 or more, and the frames a second above 0.";
  }
  if (!(duration * fps <= MOST_FRAMES)) return `That is over ${MOST_FRAMES} frames.`;
  return request.format === "gif" && fps > FASTEST_GIF
    ? `A GIF plays ${FASTEST_GIF} frames a second at most.`
    : null;
}

/** It is rejected with a Failure, or with the signal's reason. */
export async function exportProgram(
  scene: Scene,
  request: ExportRequest,
  options: ExportOptions,
): Promise<Exported> {
  const { load, onProgress, signal } = options;
  signal?.throwIfAborted();
  const objection = objectionTo(request);
  if (objection) throw new EngineFailure("unsupported", objection);
  const files =
    request.format === "glb"
      ? ({ script: "converter.js", wasm: "converter.wasm" } as const)
      : ({ script: "film.js", wasm: "studio.wasm" } as const);
  const remote = new Remote<ConverterApi & FilmApi>({
    load,
    ...files,
    patience: PATIENCE,
    onProgress,
  });
  const end = () => remote.end(signal?.reason);
  signal?.addEventListener("abort", end);
  try {
    return await (request.format === "glb"
      ? remote.call("exportGlb", scene, request)
      : remote.call("film", scene, request));
  } finally {
    signal?.removeEventListener("abort", end);
    end();
  }
}
