/** The worker studio.js. */
import type { Order, PictureSize, Run, StudioApi, Update } from "../engine/protocol";
import type { Line, RunResult, Scene, Timeline } from "../engine/types";
import { Graphics } from "./graphics";
import { handOver, serve } from "./serve";
import { type RawMessage, Wasm, withoutRange } from "./wasm";

type Command = Exclude<Order, Run>;

const EVERY_FRAME = [
  "timeline",
  "view",
  "messages",
  "values",
  "step",
  "joints",
  "chosenJoint",
  "gizmos",
];
const SPEED_MILLISECONDS = 500;

const CONTEXT_LOST = "The browser reset its graphics, and the picture was drawn afresh.";
const NO_FONT = "The font could not be loaded, so the picture has no text.";

/** What web_command() takes after a command's name. */
function operandsOf(command: Command): [text: string, a?: number | boolean, b?: number] {
  switch (command.do) {
    case "seek":
      return ["", command.time];
    case "scrub":
      return ["", command.share];
    case "loop":
    case "capture":
      return ["", command.on];
    case "set":
      return [command.name, command.value ?? NaN];
    case "togglePlot":
      return [command.name];
    case "panel":
      return [command.panel];
    case "stepPage":
      return [command.page];
    case "goToPhase":
      return [command.phase];
    case "goToStep":
    case "goToJoint":
    case "chooseJoint":
      return ["", command.index ?? -1];
    case "goToLine":
    case "highlight":
      return [command.place?.file ?? "", command.place?.line ?? 0];
    case "overlay":
      return [command.overlay, command.on];
    case "orbit":
    case "pan":
    case "motion":
      return ["", command.right, command.down];
    case "zoom":
      return ["", command.notches];
    case "pick":
    case "point":
      return ["", command.x, command.y];
    case "quality":
      return [command.quality ?? ""];
    case "key":
      return [command.key, command.down];
    case "press":
      return [command.key, command.shift];
    case "release":
      return [command.key, command.mayClick];
    default:
      return [""];
  }
}

class StudioWorker implements StudioApi {
  readonly #graphics: Graphics;
  #hasProgram = false;
  /** Commands that came before any program. */
  readonly #waiting: Command[] = [];
  /** Each part of the state, as the page last had it. */
  readonly #sent = new Map<string, string>();
  /** Another program was refused, so its mended text is no edit of the one that is shown. */
  #owesFreshStart = false;
  #hasDrawn = false;
  #hasNewProgram = false;
  #span = "";
  #speedSentAt = -Infinity;

  constructor(private readonly wasm: Wasm) {
    this.#graphics = new Graphics(wasm);
  }

  async update(orders: readonly Order[], size: PictureSize, seconds: number): Promise<Update> {
    const { wasm } = this;
    const graphics = this.#graphics;
    const [wasLost, lackedFont] = [graphics.isLost, graphics.lacksFont];
    if (wasLost) graphics.reopen();
    let ran: RunResult | null = null;
    for (const order of orders) {
      if (order.do === "run") ran = this.#run(order, size);
      else this.#obey(order);
    }
    if (!this.#hasProgram) {
      const prints = wasm.takePrints();
      return {
        ran,
        changes: null,
        picture: null,
        isBusy: false,
        picked: null,
        prints,
        notice: null,
        trouble: null,
      };
    }

    const started = performance.now();
    const isBusy = wasm.call("web_advance", seconds) !== 0;
    const picture = await this.#draw(size, wasLost, (performance.now() - started) / 1000, seconds);
    this.#hasDrawn ||= picture !== null;
    let trouble: Update["trouble"] = null;
    if (wasLost) trouble = { kind: "context-lost", text: CONTEXT_LOST };
    else if (graphics.lacksFont && !lackedFont) trouble = { kind: "download", text: NO_FONT };
    return {
      ran,
      changes: this.#hasDrawn ? this.#changes(orders) : null,
      picture,
      isBusy,
      picked: wasm.json("web_take_picked") as Line | null,
      prints: wasm.takePrints(),
      notice: wasm.takeMessages()[0]?.text ?? (wasm.json("web_take_notice") as string | null),
      trouble,
    };
  }

  source(file: string): string | null {
    return this.#hasProgram ? (this.wasm.json("web_source", file) as string | null) : null;
  }

  scene(): Omit<Scene, "program"> | null {
    return this.#hasProgram ? (this.wasm.json("web_describe_scene") as Scene) : null;
  }

  #run(
    { program, names = new Uint8Array(), main = "", fresh = false, time = 0, paused = false }: Run,
    size: PictureSize,
  ): RunResult {
    const isFresh = fresh || this.#owesFreshStart;
    const start = Number.isFinite(time) ? Math.max(time, 0) : 0;
    const shown =
      this.wasm.call(
        "web_run",
        program,
        program.length,
        names,
        names.length,
        main,
        isFresh,
        start,
        paused,
      ) !== 0;
    const messages = this.wasm.takeMessages().map(withoutRange);
    this.#hasProgram ||= shown;
    this.#owesFreshStart = isFresh && !shown;
    if (shown) {
      this.#hasNewProgram = true;
      this.wasm.call("web_resize", size.width, size.height, size.em);
      for (const command of this.#waiting.splice(0)) this.#obey(command);
    }
    return { shown, messages };
  }

  #obey(command: Command): void {
    const [text, a = 0, b = 0] = operandsOf(command);
    if (this.#hasProgram) this.wasm.call("web_command", command.do, text, a, b);
    else this.#waiting.push(command);
  }

  async #draw(size: PictureSize, isLost: boolean, worldSeconds: number, interval: number) {
    const graphics = this.#graphics;
    const { canvas } = graphics;
    if (canvas.width !== size.width) canvas.width = size.width;
    if (canvas.height !== size.height) canvas.height = size.height;
    this.wasm.call("web_resize", size.width, size.height, size.em);
    let started = 0;
    const isDrawn = await graphics.draw((isAgain) => {
      started = performance.now();
      return this.wasm.call("web_draw_picture", isLost || isAgain);
    });
    if (!isDrawn) return null;
    graphics.finish();
    if (graphics.isLost) return null;
    this.wasm.call("web_add_cost", worldSeconds, (performance.now() - started) / 1000, interval);
    return handOver(canvas.transferToImageBitmap());
  }

  #changes(orders: readonly Order[]): Update["changes"] {
    const changes: Record<string, unknown> = {};
    const check = (part: string) => {
      const json = this.wasm.text("web_state", part);
      if (json !== this.#sent.get(part)) changes[part] = JSON.parse(json);
      this.#sent.set(part, json);
    };
    EVERY_FRAME.forEach(check);
    if (this.#hasNewProgram) check("program");
    this.#hasNewProgram = false;
    // Curves are thousands of numbers, and mere playing changes them only by turning a page.
    const { start, length, playing } = JSON.parse(this.#sent.get("timeline") ?? "") as Timeline;
    const span = `${start} ${length}`;
    if (orders.length > 0 || !playing || span !== this.#span) check("curves");
    this.#span = span;
    if (performance.now() - this.#speedSentAt > SPEED_MILLISECONDS) {
      this.#speedSentAt = performance.now();
      check("speed");
    }
    if (changes.messages) changes.messages = (changes.messages as RawMessage[]).map(withoutRange);
    return changes;
  }
}

serve<StudioApi>(async (binary) => new StudioWorker(await Wasm.start(binary)));
