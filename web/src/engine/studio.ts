/**
 * The studio, from the page's side. Orders gather in a queue, and each update takes them all to the
 * worker and brings back a picture. Only one is under way at a time, so a slow program piles up no
 * work; one goes with each of the screen's frames, and a new program goes at once.
 */
import { asFailure, EngineFailure } from "./failure";
import { PictureInput } from "./input";
import { debuggerNames } from "./names";
import { Picture } from "./picture";
import type { Order, PictureSize, Run, StudioApi, Update } from "./protocol";
import { Remote } from "./remote";
import type {
  Command,
  Loader,
  Program,
  RunOptions,
  RunResult,
  Scene,
  Studio,
  StudioEvents,
  StudioOptions,
  StudioState,
} from "./types";

/** Seconds. The worker gives up on a frame well before this, if it can. */
const PATIENCE = 30;
/** How long a new program waits for the last one's frame, before that is taken for a runaway. */
const WAIT_MILLISECONDS = 5000;
const CONTEXT_RETRIES = 3;
const RETRY_MILLISECONDS = 1000;

interface PendingRun {
  readonly order: Run;
  readonly resolve: (result: RunResult | null) => void;
}

/** The commands that put a new worker's studio as the last one was. */
function restoring({ view, timeline }: StudioState): Command[] {
  return [
    { do: "panel", panel: view.panel },
    { do: "loop", on: timeline.loops },
    { do: "quality", quality: view.qualityIsFixed ? view.quality : null },
    ...view.overlays.map((overlay) => ({ do: "overlay", overlay, on: true }) as const),
  ];
}

class WorkerStudio implements Studio {
  state: StudioState | null = null;

  readonly #load: Loader;
  readonly #picture: Picture;
  readonly #input: PictureInput;
  readonly #events = new EventTarget();
  #remote: Remote<StudioApi>;

  #orders: Order[] = [];
  #pendingRun: PendingRun | null = null;
  #shown: Run | null = null;
  #retries = 0;
  #isDisposed = false;

  #isUpdating = false;
  #impatience: ReturnType<typeof setTimeout> | undefined;
  #isBusy = false;
  #awaitsFrame = false;
  /** The time of a frame of the screen that no update has yet been sent for. */
  #dueFrame: number | null = null;
  /** The time of the last that one was sent for, unless the studio has been idle since. */
  #lastFrame: number | null = null;

  constructor({ container, load }: StudioOptions) {
    this.#load = load;
    this.#picture = new Picture(container, () => this.#requestFrame());
    this.#input = new PictureInput(
      container,
      () => this.state,
      (order) => this.#send(order),
    );
    this.#remote = this.#startWorker();
  }

  run(program: Program, options: RunOptions = {}): Promise<RunResult | null> {
    if (this.#isDisposed) return Promise.resolve(null);
    const overtaken = this.#pendingRun;
    overtaken?.resolve(null);
    this.#orders = this.#orders.filter((order) => order !== overtaken?.order);
    let order: Run = {
      ...overtaken?.order,
      ...options,
      do: "run",
      program,
      names: debuggerNames.get(program),
    };
    if (overtaken?.order.fresh) order = { ...order, fresh: true };
    if (this.#remote.hasEnded) {
      this.#remote = this.#startWorker();
      this.#orders = this.state ? restoring(this.state) : [];
      const timeline = order.fresh ? undefined : this.state?.timeline;
      if (timeline) order = { ...order, time: timeline.time, paused: !timeline.playing };
    }
    return new Promise((resolve) => {
      this.#pendingRun = { order, resolve };
      this.#orders.push(order);
      if (this.#isUpdating && this.#shown)
        this.#impatience ??= setTimeout(() => this.#giveUp(), WAIT_MILLISECONDS);
      void this.#update();
    });
  }

  command(command: Command): void {
    this.#send(command);
  }

  on<Name extends keyof StudioEvents>(name: Name, listener: (event: StudioEvents[Name]) => void) {
    const receive = (event: Event) => listener((event as CustomEvent<StudioEvents[Name]>).detail);
    this.#events.addEventListener(name, receive);
    return () => this.#events.removeEventListener(name, receive);
  }

  source(file: string): Promise<string | null> {
    return this.#remote.call("source", file);
  }

  async scene(): Promise<Scene | null> {
    const scene = await this.#remote.call("scene");
    return scene && this.#shown ? { ...scene, program: this.#shown.program } : null;
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#remote.end(new DOMException("The studio was closed.", "AbortError"));
    this.#pendingRun?.resolve(null);
    this.#input.dispose();
    this.#picture.dispose();
  }

  #startWorker(): Remote<StudioApi> {
    const onWake = () => this.#requestFrame();
    return new Remote({
      load: this.#load,
      script: "studio.js",
      wasm: "studio.wasm",
      patience: PATIENCE,
      onWake,
    });
  }

  #emit<Name extends keyof StudioEvents>(name: Name, detail: StudioEvents[Name]): void {
    this.#events.dispatchEvent(new CustomEvent(name, { detail }));
  }

  #send(order: Order): void {
    if (this.#remote.hasEnded) return;
    this.#orders.push(order);
    this.#requestFrame();
  }

  #requestFrame(): void {
    if (this.#awaitsFrame) return;
    this.#awaitsFrame = true;
    requestAnimationFrame((time) => {
      this.#awaitsFrame = false;
      this.#dueFrame = time;
      if (this.#isBusy) this.#requestFrame();
      void this.#update();
    });
  }

  /** The seconds that have passed on the screen since the last update. */
  #takeSeconds(): number {
    const [last, due] = [this.#lastFrame, this.#dueFrame];
    this.#lastFrame = due ?? last;
    this.#dueFrame = null;
    return last === null || due === null ? 0 : (due - last) / 1000;
  }

  async #update(): Promise<void> {
    const run = this.#pendingRun;
    const isDue = this.#dueFrame !== null && this.#shown !== null && !this.#remote.hasEnded;
    if (this.#isUpdating || !(run ?? isDue)) return;
    this.#isUpdating = true;
    this.#pendingRun = null;
    const size = this.#picture.size;
    try {
      const update = await this.#remote.call(
        "update",
        this.#orders.splice(0),
        size,
        this.#takeSeconds(),
      );
      if (run && update.ran?.shown) this.#shown = run.order;
      this.#show(update, size);
      run?.resolve(update.ran);
    } catch (error) {
      run?.resolve(null);
      this.#fail(asFailure(error), run?.order ?? this.#shown);
    }
    this.#isUpdating = false;
    clearTimeout(this.#impatience);
    this.#impatience = undefined;
    if (this.#isBusy) this.#requestFrame();
    else this.#lastFrame = null;
    void this.#update();
  }

  #show(update: Update, size: PictureSize): void {
    this.#isBusy = update.isBusy;
    this.#retries = 0;
    if (update.picture) this.#picture.show(update.picture);
    if (update.trouble)
      this.#emit("failure", new EngineFailure(update.trouble.kind, update.trouble.text));
    if (update.changes) {
      const { gizmos, ...parts } = update.changes;
      if (gizmos) this.#picture.showGizmos(gizmos, size);
      if (update.picture ?? Object.keys(parts).length > 0) {
        this.state = { ...this.state, ...parts } as StudioState; // the first changes are every part
        this.#input.follow();
        this.#emit("state", this.state);
      }
    }
    if (update.picked) this.#emit("picked", update.picked);
    if (update.prints.length > 0) this.#emit("prints", update.prints);
    if (update.notice) this.#emit("notice", update.notice);
  }

  #giveUp(): void {
    this.#remote.end(
      new EngineFailure("runaway", "The last program was too slow to wait for, and was stopped."),
    );
  }

  /** The worker has ended, while it had that program. */
  #fail(failure: EngineFailure, last: Run | null): void {
    this.#isBusy = false;
    if (this.#isDisposed) return;
    const waiting = this.#pendingRun;
    this.#pendingRun = null;
    // A browser that has lost its graphics gives no context for a moment.
    const isPassing = failure.kind === "no-webgl2" && this.state !== null;
    const retries = isPassing && this.#retries++ < CONTEXT_RETRIES;
    if (!retries) this.#emit("failure", failure);
    if (waiting) {
      void this.run(waiting.order.program, waiting.order).then(waiting.resolve);
    } else if (retries && last) {
      setTimeout(() => {
        if (this.#remote.hasEnded) void this.run(last.program, { ...last, fresh: false });
      }, RETRY_MILLISECONDS);
    }
  }
}

export function createStudio(options: StudioOptions): Studio {
  return new WorkerStudio(options);
}
