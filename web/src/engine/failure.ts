import type { Failure, FailureKind } from "./types";

export class EngineFailure extends Error implements Failure {
  constructor(
    readonly kind: FailureKind,
    message: string,
  ) {
    super(message);
  }
}

/** Anything unforeseen, such as a trap in WebAssembly, counts as a crash. */
export function asFailure(error: unknown): EngineFailure {
  if (error instanceof EngineFailure) return error;
  const cause = error instanceof Error ? error.message : String(error);
  return new EngineFailure("crashed", `The engine crashed (${cause}). Your text is safe.`);
}
