import type { Footage } from "./footage";

export async function encodePng(footage: Footage): Promise<Blob> {
  const { width, height } = footage;
  const pixels = new Uint8ClampedArray((await footage.frame(0)).buffer);
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.putImageData(new ImageData(pixels, width, height), 0, 0);
  return canvas.convertToBlob({ type: "image/png" });
}
