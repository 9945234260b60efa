// The crowd as a three.js tree, one Object3D for each box: node crowd.js FIGURES FRAMES
import { Object3D } from "three";

const [figureCount, frames] = process.argv.slice(2).map(Number);
const sin = Math.sin;
const scene = new Object3D();

function part(parent, x, y, z = 0, order = "XYZ") {
  const made = new Object3D();
  made.position.set(x, y, z);
  made.rotation.order = order;
  parent.add(made);
  return made;
}

function makeFigure(i) {
  const pelvis = part(scene, 2 * (i % 100) - 100, 1, 2 * Math.floor(i / 100) - 100, "YZX");
  const chest = part(pelvis, 0, 0.12);
  const sides = [-1, 1].map((side) => {
    const arm = part(chest, 0.22 * side, 0.35, 0, "ZXY");
    const forearm = part(arm, 0, -0.3);
    const thigh = part(pelvis, 0.1 * side, -0.08);
    const shin = part(thigh, 0, -0.44);
    return { side, arm, forearm, hand: part(forearm, 0, -0.27), thigh, shin, foot: part(shin, 0, -0.42) };
  });
  return { phase: 2 * Math.PI * ((0.618034 * i) % 1), pelvis, chest, head: part(chest, 0, 0.45), sides };
}

function pose({ phase, pelvis, chest, head, sides }, t) {
  pelvis.rotation.set(0, 0.2 * sin(0.7 * t + phase), 0.04 * sin(5 * t + phase + 1.5));
  chest.rotation.x = 0.05 * sin(10 * t + phase);
  head.rotation.y = 0.4 * sin(1.3 * t + phase);
  for (const { side, arm, forearm, hand, thigh, shin, foot } of sides) {
    arm.rotation.set(0.6 * side * sin(5 * t + phase), 0, side * (0.05 * sin(5.2 * t + phase) + 0.15));
    forearm.rotation.x = 0.3 * side * sin(5 * t + phase + 0.4) + 0.5;
    hand.rotation.z = 0.2 * side * sin(3 * t + phase);
    thigh.rotation.x = -0.5 * side * sin(5 * t + phase);
    shin.rotation.x = -0.4 * side * sin(5 * t + phase - 1.2) - 0.4;
    foot.rotation.x = 0.2 * side * sin(5 * t + phase + 0.8);
  }
}

const figures = Array.from({ length: figureCount }, (_, i) => makeFigure(i));
let least = Infinity;
for (let frame = frames - 1; frame >= 0; frame--) {
  const start = performance.now();
  for (const figure of figures) pose(figure, 2 - frame / frames);
  scene.updateMatrixWorld();
  least = Math.min(least, performance.now() - start);
}

const boxes = figures.flatMap(({ pelvis, chest, head, sides }) => [
  pelvis, chest, head,
  ...sides.flatMap(({ arm, forearm, hand }) => [arm, forearm, hand]),
  ...sides.flatMap(({ thigh, shin, foot }) => [thigh, shin, foot]),
]);
const rows = Float32Array.from(boxes.flatMap(({ matrixWorld }) => matrixWorld.transpose().elements.slice(0, 12)));
console.log(least);
process.stdout.write(new Uint8Array(rows.buffer));
