// wave.mm in three.js: node wave.js CELLS FRAMES
import { PlaneGeometry } from "three";

const [cells, frames] = process.argv.slice(2).map(Number);
const geometry = new PlaneGeometry(1, 1, cells, cells);
const { position, normal } = geometry.attributes;

// A plane's rows run from the top down.
const indexOf = (column, row) => (cells - row) * (cells + 1) + column;

function wave(t) {
  for (let row = 0; row <= cells; row++) {
    for (let column = 0; column <= cells; column++) {
      const u = column / cells;
      const v = row / cells;
      position.setXYZ(indexOf(column, row), 10 * u, 0.5 * Math.sin(12 * u + 2 * t) * Math.cos(9 * v + t), -10 * v);
    }
  }
  geometry.computeVertexNormals();
}

let least = Infinity;
for (let frame = frames - 1; frame >= 0; frame--) {
  const start = performance.now();
  wave(2 - frame / frames);
  least = Math.min(least, performance.now() - start);
}

const numbers = [];
for (let row = 0; row <= cells; row++) {
  for (let column = 0; column <= cells; column++) {
    const first = 3 * indexOf(column, row);
    numbers.push(...position.array.subarray(first, first + 3), ...normal.array.subarray(first, first + 3));
  }
}
console.log(least);
process.stdout.write(new Uint8Array(Float32Array.from(numbers).buffer));
