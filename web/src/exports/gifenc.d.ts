/** The package has no types of its own. These are the parts that gif.ts uses. */
declare module "gifenc" {
  export type Palette = number[][];

  export function quantize(rgba: Uint8Array, mostColors: number): Palette;
  export function nearestColorIndex(palette: Palette, color: number[]): number;

  export function GIFEncoder(): {
    writeFrame(
      indices: Uint8Array,
      width: number,
      height: number,
      options: { palette?: Palette; delay: number },
    ): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
  };
}
