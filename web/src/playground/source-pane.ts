// The left of the page: a tab for each file, over the editor or an asset's card.
import { Editor, type EditorHost } from "../editor/editor";
import { codeLine } from "../language/words";
import { describeSize } from "../ui/bytes";
import { button, fill, h, iconButton } from "../ui/dom";
import { attempt } from "../ui/notices";
import { ask, attachMenu, type MenuItem } from "../ui/popups";
import {
  baseName,
  checkPath,
  extensionOf,
  folderOf,
  relativePath,
  withFiles,
  withoutFile,
  withRenamedFile,
  type Work,
} from "../work/work";
import { download } from "./download";
import type { Session } from "./session";

export interface PaneHost extends EditorHost {
  readonly session: Session;
  /** The text of a file that is not the work's own: one of std/, or one inside a `.mmb`. */
  readonly foreignText: (file: string) => Promise<string | null>;
  readonly chooseFiles: () => void;
}

const PICTURES = ["png", "jpg", "jpeg", "bmp", "tga"];
const MODELS = ["obj", "gltf", "glb", "stl", "ply"];

/** The line that puts an asset to use, if there is one. */
function usageOf(main: string, path: string): string | null {
  const name = JSON.stringify(relativePath(main, path));
  if (PICTURES.includes(extensionOf(path))) return `useTexture ${name}`;
  return MODELS.includes(extensionOf(path)) ? `texturedModel ${name}` : null;
}

export class SourcePane {
  readonly element: HTMLElement;
  readonly editor: Editor;
  private readonly tabs = h("div", { className: "tabs", role: "group", ariaLabel: "Files" });
  private readonly card = h("div", { className: "card", hidden: true });
  private current = "";
  /** A file that is shown only to be read. */
  private foreign: { path: string; text: string } | null = null;
  private tabsSignature = "";
  private cardContent: Uint8Array | null = null;

  constructor(private readonly host: PaneHost) {
    this.editor = new Editor(host);
    const menu = iconButton("more", "File", () => undefined);
    attachMenu(menu, () => this.menuItems());
    const bar = h("div", { className: "toolbar" }, this.tabs, menu);
    this.element = h(
      "section",
      { className: "source", ariaLabel: "Source" },
      bar,
      this.editor.element,
      this.card,
    );
  }

  private get work(): Work {
    return this.host.session.work;
  }

  /** For another program. */
  reset(): void {
    this.editor.forget();
    this.foreign = null;
    this.current = this.work.main;
  }

  /** Shows a file. False if there is none of that name. */
  async reveal(path: string): Promise<boolean> {
    if (!this.work.files.has(path) && this.foreign?.path !== path) {
      const text = await this.host.foreignText(path);
      if (text === null) return false;
      this.foreign = { path, text };
    }
    this.current = path;
    this.update();
    return true;
  }

  update(): void {
    const { work, foreign } = this;
    if (!work.files.has(this.current) && foreign?.path !== this.current) this.current = work.main;
    const content = work.files.get(this.current) ?? foreign?.text ?? "";
    this.editor.element.hidden = typeof content !== "string";
    this.card.hidden = typeof content === "string";
    if (typeof content === "string")
      this.editor.show(this.current, content, !work.files.has(this.current));
    else if (content !== this.cardContent) this.showCard(content);
    this.cardContent = typeof content === "string" ? null : content;
    this.showTabs();
  }

  private showTabs(): void {
    const { work, foreign, current, tabs } = this;
    const sources = [...work.files.keys()].filter((path) => extensionOf(path) === "mm");
    const paths = [
      ...new Set([work.main, ...sources, ...work.files.keys(), ...(foreign ? [foreign.path] : [])]),
    ];
    const signature = JSON.stringify([paths, current]);
    if (signature === this.tabsSignature) return;
    this.tabsSignature = signature;
    const hadFocus = tabs.contains(document.activeElement);
    const tab = (path: string) => {
      const isOwn = work.files.has(path);
      const element = button(
        isOwn ? baseName(path) : path,
        () => attempt(this.reveal(path)),
        "quiet",
      );
      element.title =
        path === work.main
          ? `${path}, the file that runs`
          : isOwn
            ? path
            : `${path}, only to be read`;
      element.ariaCurrent = String(path === current);
      element.classList.toggle("main", path === work.main && paths.length > 1);
      element.classList.toggle("foreign", !isOwn);
      return element;
    };
    fill(tabs, ...paths.map(tab));
    const chosen = tabs.querySelector<HTMLElement>("[aria-current=true]");
    chosen?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (hadFocus) chosen?.focus();
  }

  private showCard(bytes: Uint8Array): void {
    const { current, work } = this;
    const usage =
      typeof work.files.get(work.main) === "string" ? usageOf(work.main, current) : null;
    const use = async (line: string) => {
      await this.reveal(this.work.main);
      this.editor.insertLine(line);
    };
    const picture = PICTURES.includes(extensionOf(current)) && h("img", { alt: "" });
    if (picture) {
      picture.src = URL.createObjectURL(new Blob([bytes.slice()]));
      picture.onload = picture.onerror = () => URL.revokeObjectURL(picture.src);
    }
    fill(
      this.card,
      picture,
      h("h2", {}, current),
      h("p", { className: "hint" }, describeSize(bytes.length)),
      extensionOf(current) === "mmb" &&
        h("p", {}, "An assembled program cannot be edited. The debugger shows its source."),
      usage !== null && codeLine(usage),
      usage !== null &&
        button("Add this line to the program", () => attempt(use(usage)), "primary"),
    );
  }

  private menuItems(): (MenuItem | false)[] {
    const { current, work, host } = this;
    const content = work.files.get(current);
    const isOwn = content !== undefined;
    const isSpare = isOwn && current !== work.main;
    return [
      { label: "New file…", detail: "to include in the program", run: () => this.addFile() },
      {
        label: "Add files…",
        detail: "textures, models or source; or drop them here",
        run: host.chooseFiles,
      },
      isSpare &&
        /^mmb?$/.test(extensionOf(current)) && {
          label: "Run this file",
          run: () => host.session.edit({ ...work, main: current }),
        },
      typeof content === "string" && { label: "Format", run: () => attempt(this.editor.format()) },
      isOwn && { label: "Rename…", run: () => this.renameFile() },
      isOwn && { label: "Download this file", run: () => download(baseName(current), content) },
      isSpare && { label: "Delete this file", run: () => this.deleteFile() },
    ];
  }

  private checkNewPath(path: string, extension: string): void {
    checkPath(path);
    if (this.work.files.has(path)) throw new Error(`There is already a file called ${path}.`);
    if (extensionOf(path) !== extension) throw new Error(`The name must end in .${extension}.`);
  }

  private addFile(): void {
    ask("New file", "Name", `${folderOf(this.work.main)}part.mm`, (path) => {
      this.checkNewPath(path, "mm");
      this.current = path;
      const text = `# To use this file: include ${JSON.stringify(relativePath(this.work.main, path))}\n`;
      this.host.session.edit(withFiles(this.work, [[path, text]]));
    });
  }

  private renameFile(): void {
    const from = this.current;
    ask("Rename", "Name", from, (to) => {
      if (to === from) return;
      this.checkNewPath(to, extensionOf(from));
      this.current = to;
      this.host.session.edit(withRenamedFile(this.work, from, to));
    });
  }

  private deleteFile(): void {
    const path = this.current;
    this.host.session.editUndoably(withoutFile(this.work, path), `Deleted ${path}.`);
  }
}
