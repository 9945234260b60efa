// The playground's own controls in the site's header: the program's name, and its three buttons.
import type { Loader } from "../engine/types";
import type { StudioView } from "../studio/view";
import { byId, fill, h, setText, toolButton } from "../ui/dom";
import { attempt } from "../ui/notices";
import { attachMenu } from "../ui/popups";
import { LONGEST_NAME } from "../work/work";
import { downloadWork } from "./download";
import { type Format, saveBytecode, savePlayer, showExport } from "./exporting";
import type { Importer } from "./importing";
import { showPrograms } from "./programs";
import type { SaveStatus, Session } from "./session";
import { showSharing } from "./sharing";

const statusWords = { draft: "", saved: "Saved", unsaved: "Not saved" } as const;

export class Header {
  private readonly name = h("input", {
    className: "name",
    ariaLabel: "The program's name",
    maxLength: LONGEST_NAME,
    spellcheck: false,
  });
  private readonly status = h("span", { className: "save-status", role: "status" });

  constructor(session: Session, view: StudioView, load: Loader, importer: Importer) {
    this.name.onchange = () =>
      session.edit({ ...session.work, name: this.name.value.trim() || session.work.name });

    const source = () => ({ name: session.work.name, view, load });
    const saveHtml = () => attempt(savePlayer(source()));
    const exporter = (format: Format) => () => showExport(format, source());
    const programs = toolButton("folder", "Programs");
    programs.onclick = () => showPrograms(session, () => importer.choose("new program"));
    const save = toolButton("download", "Save");
    attachMenu(save, () => [
      {
        label: "Source",
        detail: "all its files, to open again here or with mm",
        run: () => attempt(downloadWork(session.work)),
      },
      { label: "HTML", detail: "one file that plays offline, debugger and all", run: saveHtml },
      { label: "PNG…", detail: "a picture of this moment", run: exporter("png") },
      { label: "GIF…", detail: "a short loop", run: exporter("gif") },
      { label: "MP4…", detail: "a film", run: exporter("mp4") },
      {
        label: "GLB…",
        detail: "the animation, for Blender or a game engine",
        run: exporter("glb"),
      },
      {
        label: "MMB",
        detail: "bytecode, for mmplay or a C program",
        run: () => attempt(saveBytecode(source())),
      },
    ]);
    const share = toolButton("share", "Share", "primary");
    share.onclick = () => attempt(showSharing(session, saveHtml));
    fill(byId("tools"), this.name, this.status, programs, save, share);
  }

  showName(name: string): void {
    this.name.value = name;
    document.title = `${name} · Motion Machine`;
  }

  showStatus(status: SaveStatus): void {
    setText(this.status, statusWords[status]);
    this.status.dataset.status = status;
  }
}
