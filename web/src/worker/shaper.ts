/** The browser's own fonts and layout, as render/scene/text_shaper.h asks for them. */
const FAMILIES = '"DejaVu Sans", sans-serif';

let pen: OffscreenCanvasRenderingContext2D | null = null;

function penFor(em: number, width = 1, height = 1): OffscreenCanvasRenderingContext2D {
  pen ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("it has no canvas for text");
  Object.assign(pen.canvas, { width, height }); // which also clears it
  pen.font = `${em}px ${FAMILIES}`;
  return pen;
}

/** A line runs in the direction of its first letter, as it does on the desktop. */
function isolated(line: string): string {
  return `\u2068${line}\u2069`;
}

export function measureLine(line: string, em: number): number {
  return penFor(em).measureText(isolated(line)).width;
}

export interface Cover {
  readonly bytes: Uint8Array;
  readonly width: number;
  readonly height: number;
}

export function drawLine(
  line: string,
  em: number,
  x: number,
  baseline: number,
  cover: Cover,
): void {
  const { bytes, width, height } = cover;
  const pen = penFor(em, width, height);
  pen.fillText(isolated(line), x, baseline);
  const { data } = pen.getImageData(0, 0, width, height);
  bytes.forEach((before, i) => (bytes[i] = Math.min(before + (data[4 * i + 3] ?? 0), 255)));
}
