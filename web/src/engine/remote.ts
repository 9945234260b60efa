/** The page's end of a worker: typed calls, and an end to one that crashes or stops answering. */
import { asFailure, EngineFailure } from "./failure";
import { loadFile } from "./loader";
import type { FromWorker, Methods, ToWorker } from "./protocol";
import type { EngineFile, Loader } from "./types";

export interface RemoteOptions {
  readonly load: Loader;
  readonly script: EngineFile;
  readonly wasm: EngineFile;
  /** How many seconds it may stay silent while it owes an answer. */
  readonly patience: number;
  readonly onProgress?: (share: number) => void;
  /** The worker has something to say, and wants a call in which to say it. */
  readonly onWake?: () => void;
}

interface Call {
  readonly resolve: (result: never) => void;
  readonly reject: (reason: unknown) => void;
}

export class Remote<Api extends Methods<Api>> {
  readonly #options: RemoteOptions;
  readonly #worker: Promise<Worker>;
  /** A worker answers in the order in which it was asked. */
  readonly #calls: Call[] = [];
  #watchdog: ReturnType<typeof setTimeout> | undefined;
  #ending: { readonly reason: unknown } | null = null;

  constructor(options: RemoteOptions) {
    this.#options = options;
    this.#worker = this.#start();
    this.#worker.catch((error: unknown) => this.end(asFailure(error)));
  }

  /** An ended one takes no more calls: make another. */
  get hasEnded(): boolean {
    return this.#ending !== null;
  }

  async call<Name extends keyof Api & string>(
    method: Name,
    ...operands: Parameters<Api[Name]>
  ): Promise<Awaited<ReturnType<Api[Name]>>> {
    const worker = await this.#worker.catch(() => null);
    if (this.#ending || !worker) throw this.#ending?.reason;
    return new Promise<never>((resolve, reject) => {
      worker.postMessage({ method, operands } satisfies ToWorker);
      if (this.#calls.push({ resolve, reject }) === 1) this.#watch();
    });
  }

  /** Stops the worker wherever it is, and rejects the calls that it has not answered. */
  end(reason: unknown): void {
    if (this.#ending) return;
    this.#ending = { reason };
    clearTimeout(this.#watchdog);
    this.#worker.then(
      (worker) => worker.terminate(),
      () => undefined,
    );
    for (const call of this.#calls.splice(0)) call.reject(reason);
  }

  async #start(): Promise<Worker> {
    const { load, script, wasm } = this.#options;
    const [code, binary] = await Promise.all([loadFile(load, script), loadFile(load, wasm)]);
    // A page opened from disk may start only a classic worker, and only from a Blob.
    const address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    const worker = new Worker(address, { name: script });
    worker.addEventListener("message", () => URL.revokeObjectURL(address), { once: true });
    worker.onmessage = (event: MessageEvent<FromWorker>) => this.#receive(event.data);
    worker.onmessageerror = () => this.end(asFailure("its answer could not be read"));
    worker.onerror = (event) => {
      event.preventDefault();
      this.end(asFailure(event.message || "its worker did not start"));
    };
    worker.postMessage({ wasm: binary } satisfies ToWorker);
    return worker;
  }

  #receive(message: FromWorker): void {
    if (this.#ending) return;
    if ("failure" in message) {
      this.end(new EngineFailure(message.failure, message.text));
      return;
    }
    if ("wants" in message) {
      void this.#supply(message.wants);
      return;
    }
    if ("wake" in message) this.#options.onWake?.();
    else if ("progress" in message) this.#options.onProgress?.(message.progress);
    else this.#calls.shift()?.resolve(message.result as never);
    this.#watch();
  }

  async #supply(name: EngineFile): Promise<void> {
    clearTimeout(this.#watchdog); // a slow network is no runaway
    const file = await loadFile(this.#options.load, name).catch(() => null);
    (await this.#worker).postMessage({ file } satisfies ToWorker);
    this.#watch();
  }

  #watch(): void {
    clearTimeout(this.#watchdog);
    if (this.#calls.length === 0) return;
    const { patience } = this.#options;
    this.#watchdog = setTimeout(() => {
      const text = `The program was stopped after ${patience} seconds without an answer. Look for a very long loop.`;
      this.end(new EngineFailure("runaway", text));
    }, patience * 1000);
  }
}
