/** What the two exporting workers share. */
import { EngineFailure } from "../engine/failure";
import type { Scene } from "../engine/types";
import type { Wasm } from "./wasm";

/** Of the error that the C code has just reported. */
export function programFailure(wasm: Wasm): EngineFailure {
  const error = wasm.takeMessages().find((message) => message.severity === "error");
  const place = error?.file && error.line > 0 ? ` at ${error.file}:${error.line}` : "";
  return new EngineFailure(
    "program",
    `The export stopped${place}: ${error?.text ?? "no cause was given"}`,
  );
}

export function openScene(wasm: Wasm, { program, input, sets }: Scene): void {
  if (!wasm.call("web_open_scene", program, program.length, input)) throw programFailure(wasm);
  for (const [name, value] of sets) wasm.call("web_set_in_scene", name, value);
}
