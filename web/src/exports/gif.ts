/** One palette serves the whole film, and the dither is ordered, so that still parts do not flicker. */
import { GIFEncoder, nearestColorIndex, type Palette, quantize } from "gifenc";
import type { Footage } from "./footage";

const SAMPLE_FRAMES = 6;
const BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];
/** From the lowest threshold to the highest, in levels of 255. */
const DITHER = 8;

async function choosePalette(footage: Footage, count: number, step: () => void): Promise<Palette> {
  const size = 4 * footage.width * footage.height;
  const samples = new Uint8Array(size * count);
  for (let i = 0; i < count; i++) {
    samples.set(await footage.frame(Math.floor(((i + 0.5) * footage.count) / count)), i * size);
    step();
  }
  return quantize(samples, 256);
}

/** Gives a function from pixels to the palette's indices. It remembers colours to six bits. */
function ditherer(palette: Palette, width: number): (pixels: Uint8Array) => Uint8Array {
  const nearest = new Int16Array(1 << 18).fill(-1);
  return (pixels) =>
    Uint8Array.from({ length: pixels.length / 4 }, (_, i) => {
      const threshold = BAYER[(Math.floor(i / width) % 4) * 4 + ((i % width) % 4)] ?? 0;
      const shift = ((threshold + 0.5) / BAYER.length - 0.5) * DITHER;
      const level = (channel: number) =>
        Math.min(Math.max((pixels[4 * i + channel] ?? 0) + shift, 0), 255) >> 2;
      const [red, green, blue] = [level(0), level(1), level(2)];
      const key = (red << 12) | (green << 6) | blue;
      if (nearest[key] === -1)
        nearest[key] = nearestColorIndex(palette, [4 * red + 2, 4 * green + 2, 4 * blue + 2]);
      return nearest[key] ?? 0;
    });
}

export async function encodeGif(footage: Footage): Promise<Blob> {
  const { width, height, fps, count } = footage;
  const samples = Math.min(SAMPLE_FRAMES, count);
  let done = 0;
  const step = () => footage.reportProgress(++done / (samples + count));
  const palette = await choosePalette(footage, samples, step);
  const dither = ditherer(palette, width);
  // A GIF counts in hundredths of a second, so delays alternate to keep the film's length.
  const startOf = (index: number) => 10 * Math.round((100 * index) / fps);
  const gif = GIFEncoder();
  for (let i = 0; i < count; i++) {
    const delay = startOf(i + 1) - startOf(i);
    gif.writeFrame(
      dither(await footage.frame(i)),
      width,
      height,
      i === 0 ? { palette, delay } : { delay },
    );
    step();
  }
  gif.finish();
  return new Blob([gif.bytes()], { type: "image/gif" });
}
