// Poses a program in the module that the studio's worker runs, and draws no picture.
import { Graphics } from "../../../web/src/worker/graphics";
import { Wasm } from "../../../web/src/worker/wasm";

self.onmessage = async ({ data: { binary, program, frames } }) => {
  const wasm = await Wasm.start(binary);
  new Graphics(wasm);
  wasm.call("web_run", program, program.length, "", 0, "", true, 0, true);
  let least = Infinity;
  for (let frame = 1; frame <= frames; frame++) {
    wasm.call("web_command", "seek", "", frame / 60, 0);
    const start = performance.now();
    wasm.call("web_advance", 0);
    least = Math.min(least, performance.now() - start);
  }
  self.postMessage({ ms_min: least, time: wasm.json("web_state", "timeline").time });
};
