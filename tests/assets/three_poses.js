// Usage: node three_poses.js JOBS.json
// A job is a model, the STL that mm exported of it, and perhaps a clip's number, a time and the
// origins of the bones that mm traced. For each, this gives how far those lie from three.js's, as a
// share of the model's size.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { AnimationMixer, Box3, LoopOnce, Matrix4, Texture, Triangle, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const exactly = (bytes) => bytes.buffer.slice(bytes.byteOffset, bytes.byteOffset + bytes.length);

// Node has no images, and cannot fetch a file.
function load(path) {
  const plugin = (parser) => ({
    name: 'node',
    loadTexture: () => Promise.resolve(new Texture()),
    loadBufferView(index) {
      const { buffer, byteOffset = 0, byteLength } = parser.json.bufferViews[index];
      const { uri } = parser.json.buffers[buffer];
      if (!uri) return null;
      const bytes = uri.startsWith('data:') ? Buffer.from(uri.split(',')[1], 'base64')
        : readFileSync(join(dirname(path), uri));
      return Promise.resolve(exactly(bytes.subarray(byteOffset, byteOffset + byteLength)));
    },
  });
  return new GLTFLoader().register(plugin).parseAsync(exactly(readFileSync(path)), '');
}

function trianglesOf(scene) {
  const triangles = [];
  scene.traverse((mesh) => {
    if (!mesh.isMesh) return;
    const { index, attributes } = mesh.geometry;
    for (let copy = 0; copy < (mesh.isInstancedMesh ? mesh.count : 1); copy++) {
      const matrix = new Matrix4();
      if (mesh.isInstancedMesh) mesh.getMatrixAt(copy, matrix);
      matrix.premultiply(mesh.matrixWorld);
      const order = matrix.determinant() < 0 ? [2, 1, 0] : [0, 1, 2];
      const corner = (i) => mesh.getVertexPosition(index ? index.getX(i) : i, new Vector3()).applyMatrix4(matrix);
      for (let i = 0; i + 2 < (index ?? attributes.position).count; i += 3) {
        triangles.push(order.map((n) => corner(i + n)));
      }
    }
  });
  return triangles;
}

function readStl(path) {
  const bytes = readFileSync(path);
  const corner = (at) => new Vector3(...[0, 4, 8].map((n) => bytes.readFloatLE(at + n)));
  return Array.from({ length: bytes.readUInt32LE(80) }, (_, i) => [96, 108, 120].map((n) => corner(n + 50 * i)));
}

// The furthest that one of `wanted` is from its nearest in `found`, wound the same way. An STL leaves
// out triangles that have no area.
function gap(wanted, found, size) {
  const key = ([a, b, c]) => (a.x + b.x + c.x) * 0.5 + (a.y + b.y + c.y) * 0.3 + (a.z + b.z + c.z) * 0.2;
  const sorted = found.map((corners) => ({ corners, key: key(corners) })).sort((a, b) => a.key - b.key);
  const own = wanted.filter((corners) => new Triangle(...corners).getArea() > 1e-9 * size * size)
    .sort((a, b) => key(a) - key(b));
  let worst = 0;
  let first = 0;
  for (const corners of own) {
    const reach = 3e-3 * size;
    while (first < sorted.length && sorted[first].key < key(corners) - reach) first++;
    let best = size;
    for (let i = first; i < sorted.length && sorted[i].key <= key(corners) + reach; i++) {
      for (let turn = 0; turn < 3; turn++) {
        best = Math.min(best, Math.max(...corners.map((p, n) => p.distanceTo(sorted[i].corners[(n + turn) % 3]))));
      }
    }
    worst = Math.max(worst, best);
  }
  return worst / size;
}

const results = [];
for (const { model, stl, clip, time, bones = [] } of JSON.parse(readFileSync(process.argv[2]))) {
  const { scene, animations } = await load(model);
  if (clip !== undefined) {
    const mixer = new AnimationMixer(scene);
    const action = mixer.clipAction(animations[clip]).setLoop(LoopOnce);
    action.clampWhenFinished = true;
    action.play();
    mixer.update(time);
  }
  scene.updateMatrixWorld(true);
  const theirs = trianglesOf(scene);
  const ours = readStl(stl);
  const size = new Box3().setFromPoints(theirs.flat()).getSize(new Vector3()).length();
  let boneGap = 0;
  scene.traverse((node) => {
    const namesakes = bones.filter(([name]) => name === node.userData.name);
    const distances = namesakes.map(([, origin]) => node.getWorldPosition(new Vector3()).distanceTo(new Vector3(...origin)));
    if (distances.length > 0) boneGap = Math.max(boneGap, Math.min(...distances) / size);
  });
  results.push({ triangles: theirs.length, gap: Math.max(gap(theirs, ours, size), gap(ours, theirs, size), boneGap) });
}
console.log(JSON.stringify(results));
