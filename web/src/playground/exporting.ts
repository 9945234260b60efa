// The Save menu's dialogs: a picture, a film or a model with progress, and the one-file player.
import type { ExportRequest, Loader, Scene } from "../engine/types";
import type { StudioView } from "../studio/view";
import { gzip, toBase64 } from "../ui/bytes";
import { button, h, setText } from "../ui/dom";
import { escapeHtml } from "../ui/markup";
import { messageOf, tell, warn } from "../ui/notices";
import { field, openDialog } from "../ui/popups";
import { fetchFile } from "../work/reading";
import { download } from "./download";

export type Format = ExportRequest["format"];

export interface Source {
  readonly name: string;
  readonly view: StudioView;
  readonly load: Loader;
}

const defaults = {
  png: { title: "Save a picture", width: 1920, height: 1080, fps: 0 },
  gif: { title: "Save a GIF", width: 480, height: 360, fps: 25 },
  mp4: { title: "Save a film", width: 1280, height: 720, fps: 30 },
  glb: { title: "Save the animation as glTF", width: 0, height: 0, fps: 30 },
} as const;

async function sceneOf(view: StudioView): Promise<Scene> {
  const scene = await view.studio.scene();
  if (!scene) throw new Error("There is no picture to save yet.");
  if (view.isBehind)
    tell("The text has an error, so the last good program is the one that is saved.");
  return scene;
}

export async function saveBytecode({ name, view }: Source): Promise<void> {
  download(`${name}.mmb`, (await sceneOf(view)).program);
}

/** Fills the template as `mm export -o OUT.html` does. */
export async function savePlayer({ name, view, load }: Source): Promise<void> {
  const { program } = await sceneOf(view);
  const parts: Record<string, string> = {
    TITLE: escapeHtml(name),
    PROGRAM: toBase64(await gzip(program)),
    FONT: view.studio.state?.program.writesText ? toBase64(await gzip(await load("font.ttf"))) : "",
  };
  const template = await (await fetchFile("player.html")).text();
  download(
    `${name}.html`,
    template.replace(/@MM_(TITLE|PROGRAM|FONT)@/g, (_, part: string) => parts[part] ?? ""),
  );
}

function numberInput(value: number, min: number, max: number, step: string): HTMLInputElement {
  return h("input", {
    type: "number",
    required: true,
    value: String(value),
    min: String(min),
    max: String(max),
    step,
  });
}

function createSettings(
  format: Format,
  { view }: Source,
): { element: HTMLFieldSetElement; read: () => ExportRequest } {
  const usual = defaults[format];
  const { state } = view.studio;
  const played =
    state?.program.isGame && state.timeline.reached > 0 ? state.timeline.reached : null;
  const step = format === "mp4" ? "2" : "1"; // H.264 needs even sides
  const width = numberInput(usual.width, 16, 8192, step);
  const height = numberInput(usual.height, 16, 8192, step);
  const start = numberInput(0, 0, 86400, "any");
  const duration = numberInput(
    Math.max(0.01, Number((played ?? state?.program.duration ?? 5).toFixed(2))),
    0.01,
    3600,
    "any",
  );
  const fps = numberInput(usual.fps, 1, format === "gif" ? 50 : 120, "1");
  const sizeFields = format === "glb" ? [] : [field("Width", width), field("Height", height)];
  const spanFields =
    format === "png"
      ? []
      : [field("From second", start), field("Seconds", duration), field("Frames a second", fps)];
  return {
    element: h("fieldset", {}, ...sizeFields, ...spanFields),
    read() {
      const size = { width: width.valueAsNumber, height: height.valueAsNumber };
      const span = {
        start: start.valueAsNumber,
        duration: duration.valueAsNumber,
        fps: fps.valueAsNumber,
      };
      if (format === "png") return { format, ...size };
      return format === "glb" ? { format, ...span } : { format, ...size, ...span };
    },
  };
}

export function showExport(format: Format, source: Source): void {
  const { name, view, load } = source;
  const settings = createSettings(format, source);
  const progress = h("progress", { hidden: true, ariaLabel: "Progress" });
  const problem = h("p", { className: "failure", role: "alert" });
  const cancel = button("Cancel", () => dialog.close());
  const save = h("button", { className: "primary" }, "Save");
  const form = h(
    "form",
    {},
    settings.element,
    progress,
    problem,
    h("div", { className: "actions" }, cancel, save),
  );
  const dialog = openDialog(defaults[format].title, form);

  // Playing would slow the export, and a picture should be of the moment that was chosen.
  const wasPlaying = view.studio.state?.timeline.playing === true;
  view.studio.command({ do: "pause" });
  const cancelled = new AbortController();
  dialog.addEventListener("close", () => {
    cancelled.abort();
    if (wasPlaying) view.studio.command({ do: "play" });
  });

  const setBusy = (isBusy: boolean) => {
    settings.element.disabled = save.disabled = isBusy;
    progress.hidden = !isBusy;
    progress.removeAttribute("value");
    (isBusy ? cancel : save).focus();
  };
  const work = async () => {
    const [scene, { exportProgram }] = await Promise.all([
      sceneOf(view),
      import("../exports/export"),
    ]);
    const options = {
      load,
      signal: cancelled.signal,
      onProgress: (share: number) => (progress.value = share),
    };
    const { file, warnings } = await exportProgram(scene, settings.read(), options);
    download(`${name}.${format}`, file);
    dialog.close();
    if (warnings.length > 0) warn(warnings.map(({ text }) => text).join("\n"));
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    setText(problem, "");
    setBusy(true);
    work().catch((error: unknown) => {
      if (cancelled.signal.aborted) return;
      setText(problem, messageOf(error));
      setBusy(false);
    });
  };
}
