/** A worker's end of a Remote. Its first message is the WebAssembly, and the rest are calls. */
import { asFailure } from "../engine/failure";
import type { FromWorker, Methods, ToWorker } from "../engine/protocol";
import type { EngineFile } from "../engine/types";

const handedOver: Transferable[] = [];
let receiveFile: (file: ArrayBuffer | null) => void;

function send(message: FromWorker): void {
  self.postMessage(message, { transfer: handedOver.splice(0) });
}

/** Marks part of the present call's result to be moved to the page, not copied. */
export function handOver<Part extends Transferable>(part: Part): Part {
  handedOver.push(part);
  return part;
}

export function reportProgress(share: number): void {
  send({ progress: share });
}

export function wakePage(): void {
  send({ wake: true });
}

/** Null if the page cannot load it. */
export function askForFile(name: EngineFile): Promise<ArrayBuffer | null> {
  return new Promise((resolve) => {
    receiveFile = resolve;
    send({ wants: name });
  });
}

/** Answers calls one at a time, in order. Whatever is thrown ends the worker. */
export function serve<Api extends Methods<Api>>(start: (wasm: ArrayBuffer) => Promise<Api>): void {
  let methods: Api;
  let queue = Promise.resolve();

  async function answer(message: Exclude<ToWorker, { file: unknown }>): Promise<void> {
    if ("wasm" in message) {
      methods = await start(message.wasm);
    } else {
      const result = await methods[message.method as keyof Api](...(message.operands as never[]));
      send({ result });
    }
  }

  self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
    if ("file" in data) {
      receiveFile(data.file);
      return;
    }
    queue = queue
      .then(() => answer(data))
      .catch((error: unknown) => {
        const failure = asFailure(error);
        send({ failure: failure.kind, text: failure.message });
      });
  };
}
