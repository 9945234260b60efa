// The studio's face: the picture, the timeline and the panels. The playground and the players share it.
import { createStudio } from "../engine/studio";
import type {
  Assembler,
  Failure,
  Loader,
  Message,
  Panel,
  Program,
  Project,
  RunOptions,
  Studio,
  StudioState,
} from "../engine/types";
import { fill, h, iconButton, toolButton, whenChanged } from "../ui/dom";
import type { Icon } from "../ui/icons";
import { messageOf, tell } from "../ui/notices";
import { createKeypad } from "./keypad";
import { type KeyGroup, listen, pageKeys, pictureKeys, showHelp, togglePanel } from "./keys";
import { createMatrices } from "./matrices";
import type { PageOptions } from "./options";
import type { Part } from "./part";
import { type MessageActions, Problems } from "./problems";
import { createFrameTimes, createInvitation, createOutput } from "./readouts";
import { createScene } from "./scene";
import { createTimeline } from "./timeline";
import { createVariables } from "./variables";

export interface ViewSetup {
  readonly load: Loader;
  /** Runs the program again, after a failure. */
  readonly retry: () => void;
  /** These three are for a page with an editor. */
  readonly actions?: MessageActions;
  readonly onMessages?: (messages: readonly Message[]) => void;
  readonly editorKeys?: KeyGroup;
}

export class StudioView {
  readonly element: HTMLElement;
  readonly studio: Studio;
  /** The bar of the panels' buttons, to which a page may add. */
  readonly toolbar = h("div", { className: "toolbar" });

  private readonly output;
  private readonly picture = h("div", {
    className: "picture",
    tabIndex: 0,
    role: "application",
    ariaLabel: "The picture. F1 lists its keys.",
  });
  private readonly problems: Problems;
  /** Set from the opening of a program until it has been shown. */
  private start: RunOptions | null = null;
  private assemblyMessages: readonly Message[] = [];
  private refusalMessages: readonly Message[] = [];
  private failure: { text: string; retry: (() => void) | null } | null = null;

  constructor(private readonly setup: ViewSetup) {
    const studio = (this.studio = createStudio({ container: this.picture, load: setup.load }));
    this.problems = new Problems(setup.actions ?? null);
    this.output = createOutput(studio);
    const frameTimes = createFrameTimes();
    const invitation = createInvitation();
    const keypad = createKeypad(studio);
    const timeline = createTimeline(studio);
    const panel = this.createPanel(frameTimes.element);
    const help = this.bindKeys(frameTimes.element);
    this.toolbar.append(
      h("span", { className: "spacer" }),
      iconButton("frame", "Frame the scene", () => studio.command({ do: "resetView" })),
      iconButton("help", "Keys", help),
    );
    const stage = h(
      "div",
      { className: "stage" },
      this.picture,
      frameTimes.element,
      invitation.element,
      keypad.element,
      this.problems.element,
    );
    const grid = h(
      "div",
      {},
      this.toolbar,
      stage,
      this.output.element,
      timeline.element,
      panel.element,
    );
    this.element = h("section", { className: "studio", ariaLabel: "Studio" }, grid);

    const showMessages = whenChanged<StudioState["messages"]>(() => this.showProblems());
    studio.on("state", (state) => {
      for (const part of [frameTimes, invitation, keypad, timeline, panel]) part.update(state);
      showMessages(state.messages);
      this.picture.classList.toggle("has-camera", state.view.hasCamera);
      document.documentElement.toggleAttribute("data-ready", true);
    });
    studio.on("notice", tell);
    studio.on("failure", (failure) => this.fail(failure));
  }

  /** Says that the next program is another one, and no edit of the last. */
  begin({ time, paused, quality, bare }: PageOptions): void {
    this.start = { fresh: true, time, paused };
    this.output.clear();
    document.documentElement.toggleAttribute("data-bare", bare);
    if (quality) this.studio.command({ do: "quality", quality });
  }

  /** Shows what the assembler made. With no program, the last good one plays on under the messages. */
  async show(
    program: Program | null,
    messages: readonly Message[] = [],
    main?: string,
  ): Promise<void> {
    this.assemblyMessages = messages;
    this.refusalMessages = [];
    if (this.failure?.retry) this.failure = null;
    this.showProblems();
    const { start } = this;
    const result = program && (await this.studio.run(program, { ...start, main }));
    if (!result) return;
    if (result.shown && this.start === start) this.start = null;
    this.refusalMessages = result.shown ? [] : result.messages;
    this.showProblems();
  }

  async assembleAndShow(assembler: Assembler, project: Project): Promise<void> {
    try {
      const assembly = await assembler.assemble(project);
      if (!assembly) return;
      this.output.add(assembly.prints);
      await this.show(assembly.program, assembly.messages, project.main);
    } catch (error) {
      this.fail(error);
    }
  }

  /** Whether the picture is of an earlier program than the last that was given. */
  get isBehind(): boolean {
    return [...this.assemblyMessages, ...this.refusalMessages].some(
      ({ severity }) => severity === "error",
    );
  }

  private fail(error: unknown): void {
    const { kind } = error as Partial<Failure>;
    if (kind === "context-lost") {
      tell(messageOf(error)); // the studio recovers by itself
      return;
    }
    const retries = {
      runaway: this.setup.retry,
      crashed: this.setup.retry,
      download: () => location.reload(),
    };
    const canRetry = kind === "runaway" || kind === "crashed" || kind === "download";
    this.failure = { text: messageOf(error), retry: canRetry ? retries[kind] : null };
    this.showProblems();
  }

  private showProblems(): void {
    // The running program's own messages have stale lines once the text has moved on.
    const running = this.isBehind ? [] : (this.studio.state?.messages ?? []);
    const messages = [...this.refusalMessages, ...running, ...this.assemblyMessages];
    this.problems.show(messages, this.failure);
    this.setup.onMessages?.(messages);
  }

  private createPanel(frameTimes: HTMLElement): Part {
    const { studio } = this;
    const tab = (panel: Panel, name: Icon, label: string, key: string, part: Part) => {
      const opener = Object.assign(toolButton(name, label), {
        title: key,
        ariaKeyShortcuts: key,
        ariaExpanded: "false",
      });
      opener.onclick = () => togglePanel(studio, panel);
      this.toolbar.append(opener);
      return { panel, label, opener, part };
    };
    const tabs = [
      tab("variables", "sliders", "Variables", "F2", createVariables(studio)),
      tab("matrices", "matrix", "Matrices", "F3", createMatrices(studio)),
      tab("scene", "cube", "Scene", "F4", createScene(studio, frameTimes)),
    ];
    const element = h("section", { className: "panel", hidden: true });
    const open = whenChanged((shown: (typeof tabs)[number] | undefined) => {
      const hadFocus = element.contains(document.activeElement);
      for (const { opener } of tabs) opener.ariaExpanded = String(opener === shown?.opener);
      fill(element, shown?.part.element ?? null);
      Object.assign(element, { hidden: !shown, ariaLabel: shown?.label ?? null });
      document.documentElement.dataset.panel = shown?.panel ?? "none";
      if (hadFocus) this.picture.focus();
    });
    return {
      element,
      update(state) {
        const shown = tabs.find(({ panel }) => panel === state.view.panel);
        open(shown);
        shown?.part.update(state);
      },
    };
  }

  /** Gives the function that lists the keys. */
  private bindKeys(frameTimes: HTMLElement): () => void {
    const { studio, setup } = this;
    const help = () =>
      showHelp([...(setup.editorKeys ? [setup.editorKeys] : []), anywhere, onPicture]);
    const anywhere = pageKeys(studio, frameTimes, help);
    const onPicture = pictureKeys(studio);
    listen(document.documentElement, anywhere.bindings);
    listen(this.picture, onPicture.bindings);
    return help;
  }

  focus(): void {
    this.picture.focus({ preventScroll: true });
  }
}
