/**
 * The picture in the page: the worker's last bitmap, with the gizmos painted over it. No context of
 * the worker's is on the screen, so the picture outlasts the worker.
 */
import type { Gizmo, PictureSize } from "./protocol";

const EM = 15; // CSS pixels
const MOST_DENSITY = 2; // a phone's 3 costs twice as much, and looks the same
const LONGEST_SIDE = 4096; // that WebGL2 draws on any device in use
const LABEL_BACKGROUND = "#101216d0";

function paintLabel(pen: CanvasRenderingContext2D, gizmo: Gizmo, em: number): void {
  const [x, y] = gizmo.points;
  const color = pen.fillStyle;
  pen.font = `${0.8 * em}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  const width = Math.max(pen.measureText(gizmo.text).width + em / 2, em);
  const left = x - gizmo.across * width;
  pen.roundRect(left, y - em / 2, width, em, em / 4);
  pen.fillStyle = LABEL_BACKGROUND;
  pen.fill();
  pen.fillStyle = color;
  pen.fillText(gizmo.text, left + width / 2, y);
}

function paint(pen: CanvasRenderingContext2D, gizmo: Gizmo, em: number): void {
  const [x0, y0, x1, y1, x2, y2] = gizmo.points;
  pen.fillStyle = pen.strokeStyle = `#${gizmo.color.toString(16).padStart(8, "0")}`;
  pen.beginPath();
  switch (gizmo.kind) {
    case "line":
      pen.lineWidth = gizmo.size;
      pen.moveTo(x0, y0);
      pen.lineTo(x1, y1);
      pen.stroke();
      break;
    case "triangle":
      pen.moveTo(x0, y0);
      pen.lineTo(x1, y1);
      pen.lineTo(x2, y2);
      pen.fill();
      break;
    case "disc":
      pen.arc(x0, y0, gizmo.size, 0, 2 * Math.PI);
      pen.fill();
      break;
    case "label":
      paintLabel(pen, gizmo, em);
  }
}

function addCanvas(container: HTMLElement, name: string): HTMLCanvasElement {
  const canvas = container.appendChild(document.createElement("canvas"));
  canvas.className = name;
  canvas.setAttribute("aria-hidden", "true");
  Object.assign(canvas.style, { position: "absolute", inset: "0", width: "100%", height: "100%" });
  return canvas;
}

export class Picture {
  readonly #scene: HTMLCanvasElement;
  readonly #gizmos: HTMLCanvasElement;
  readonly #observer: ResizeObserver;
  #box: { readonly width: number; readonly height: number };

  constructor(container: HTMLElement, onResize: () => void) {
    this.#scene = addCanvas(container, "scene");
    this.#scene.style.objectFit = "cover"; // while a picture of the new size is on its way
    this.#gizmos = addCanvas(container, "gizmos");
    this.#box = container.getBoundingClientRect();
    this.#observer = new ResizeObserver(([entry]) => {
      // A hidden one keeps the size that it had.
      if (!entry || entry.contentRect.width === 0 || entry.contentRect.height === 0) return;
      this.#box = entry.contentRect;
      onResize();
    });
    this.#observer.observe(this.#scene);
  }

  get size(): PictureSize {
    const { width, height } = this.#box;
    const density = Math.min(
      devicePixelRatio,
      MOST_DENSITY,
      LONGEST_SIDE / Math.max(width, height),
    );
    const pixels = (length: number) => Math.max(1, Math.round(length * density));
    return { width: pixels(width), height: pixels(height), em: EM * density };
  }

  show(bitmap: ImageBitmap): void {
    const canvas = this.#scene;
    if (canvas.width !== bitmap.width) canvas.width = bitmap.width;
    if (canvas.height !== bitmap.height) canvas.height = bitmap.height;
    canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
  }

  showGizmos(gizmos: readonly Gizmo[], size: PictureSize): void {
    const canvas = this.#gizmos;
    canvas.hidden = gizmos.length === 0;
    canvas.width = size.width; // which also clears it
    canvas.height = size.height;
    const pen = canvas.getContext("2d");
    if (pen) for (const gizmo of gizmos) paint(pen, gizmo, size.em);
  }

  dispose(): void {
    this.#observer.disconnect();
    this.#scene.remove();
    this.#gizmos.remove();
  }
}
