// Usage: node play.js FILE.glb [TRACE.jsonl [vertices]]
// Gives the file to the Khronos validator. With a trace, also plays it in three.js at the trace's
// times, and measures how far each shape's corners, each joint and the camera are from the trace's.
// With `vertices`, it also lists those of each skin and moving mesh in each frame.
import { readFileSync } from 'node:fs';
import { validateBytes } from 'gltf-validator';
import { AnimationMixer, Box3, LoopOnce, Matrix3, Matrix4, Texture, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const point = (x, y, z) => new Vector3(x, y, z);
const matrixOf = (entry) => new Matrix4().fromArray(entry.matrix);
const originOf = (matrix) => new Vector3().setFromMatrixPosition(matrix);
const placed = (points, matrix) => points.map((each) => each.clone().applyMatrix4(matrix));

function corners(xlo, ylo, zlo, xhi, yhi, zhi) {
  return [0, 1, 2, 3, 4, 5, 6, 7]
    .map((i) => point(i & 1 ? xhi : xlo, i & 2 ? yhi : ylo, i & 4 ? zhi : zlo));
}

// Points of a traced shape, from the manual's account of it. A model's bounds come from the file.
function tracedPoints({ op, args }, bounds) {
  const [a, b, c] = args;
  switch (op) {
    case 'drawBox': return corners(...args);
    case 'drawSphere': return corners(-a, -a, -a, a, a, a);
    case 'drawCylinder':
    case 'drawCone': return corners(-a, 0, -a, a, b, a);
    case 'drawPlane': return corners(-a / 2, 0, -b / 2, a / 2, 0, b / 2);
    case 'drawRod': return [point(0, 0, 0), point(a, b, c)];
    case 'drawSprite': return [point(0, 0, 0)];
    default: return corners(...bounds.min.toArray(), ...bounds.max.toArray());
  }
}

// The same points of a played mesh.
function playedPoints(op, bounds) {
  if (op === 'drawRod') return [point(0, 0, 0), point(0, 1, 0)];
  if (op === 'drawSprite') return [point(0, 0, 0)];
  return corners(...bounds.min.toArray(), ...bounds.max.toArray());
}

function gap(ours, theirs) {
  const nearest = (from, others) => Math.min(...others.map((to) => from.distanceTo(to)));
  return Math.max(...ours.map((each) => nearest(each, theirs)),
    ...theirs.map((each) => nearest(each, ours)));
}

const centre = (points) => points.reduce((sum, each) => sum.add(each), point(0, 0, 0))
  .divideScalar(points.length);
const isHidden = (matrix) => matrix.getMaxScaleOnAxis() === 0;

function drawName(node) {
  return node.userData.name ?? (node.parent ? drawName(node.parent) : '');
}

const isSkinned = (node, gltf) => gltf.parser.json.meshes[node.userData.mesh].primitives
  .some(({ attributes }) => 'JOINTS_0' in attributes);
const isDeformed = (node, gltf) => isSkinned(node, gltf)
  || /^(surface|curve|mesh) \(/.test(drawName(node));

// The world's vertices of each skin and moving mesh that shows. The parts of one share theirs.
function deformedShapes(gltf) {
  const shapes = [];
  gltf.scene.traverse((node) => {
    if (node.userData.mesh === undefined || !isDeformed(node, gltf)) return;
    const part = node.isMesh ? node : node.children.find((child) => child.isMesh);
    if (isHidden(part.skeleton?.bones[0].matrixWorld ?? node.matrixWorld)) return;
    const vertices = Array.from({ length: part.geometry.attributes.position.count },
      (_, i) => part.getVertexPosition(i, point()).applyMatrix4(part.matrixWorld));
    shapes.push({ name: drawName(node), vertices });
  });
  return shapes;
}

// A curve's vertices are rings of 13, whose last repeats its first.
function blockGap(frame, shapes) {
  const gapOf = (draw, { vertices }) => Math.max(...draw.points.map((place, i) => {
    const played = draw.op === 'curve' ? centre(vertices.slice(13 * i, 13 * i + 12)) : vertices[i];
    return played?.distanceTo(point(...place)) ?? Infinity;
  }));
  return Math.max(0, ...frame.draws.filter((draw) => draw.points?.length).map((draw) => Math.min(
    ...shapes.filter(({ name }) => name === `${draw.op} (line ${draw.line})`)
      .map((shape) => gapOf(draw, shape)))));
}

// Every other node that has a mesh, under the name of the draw that it came from.
function findShapes(gltf) {
  const shapes = [];
  gltf.scene.traverse((node) => {
    const mesh = gltf.parser.json.meshes?.[node.userData.mesh];
    if (!mesh || isDeformed(node, gltf)) return;
    const bounds = new Box3(); // the validator has checked each part's against its vertices
    node.traverse((part) => part.isMesh && bounds.union(part.geometry.boundingBox));
    const name = drawName(node);
    const isRodCap = name.startsWith('drawRod') && mesh.name === 'cap mesh';
    if (!isRodCap) shapes.push({ node, name, bounds });
  });
  return shapes;
}

// Pairs each draw with the nearest shape of its name. What is left over must have no size.
function shapeGap(frame, shapes, nodesByName) {
  const waiting = new Map();
  for (const { node, name, bounds } of shapes) {
    if (isHidden(node.matrixWorld)) continue;
    const points = placed(playedPoints(name.split(' ')[0], bounds), node.matrixWorld);
    if (!waiting.has(name)) waiting.set(name, []);
    waiting.get(name).push({ bounds, points, centre: centre(points) });
  }
  let worst = 0;
  for (const draw of frame.draws) {
    const name = `${draw.op} (line ${draw.line})`;
    const holdsBones = () => nodesByName.get(name)?.[0].getObjectByProperty('isBone', true);
    if (draw.points || (draw.op === 'texturedModel' && holdsBones())) continue;
    const matrix = matrixOf(draw);
    const candidates = waiting.get(name) ?? [];
    const pointsFor = (bounds) => placed(tracedPoints(draw, bounds), matrix);
    let best = { distance: Infinity };
    let traced = {};
    candidates.forEach((candidate, index) => {
      if (!candidate.bounds.equals(traced.bounds ?? new Box3())) {
        const points = pointsFor(candidate.bounds);
        traced = { bounds: candidate.bounds, points, centre: centre(points) };
      }
      if (candidate.centre.distanceTo(traced.centre) > Math.min(best.distance, 1)) return;
      const distance = gap(traced.points, candidate.points);
      if (distance < best.distance) best = { distance, index };
    });
    const hasNoSize = isHidden(matrix) || draw.args.every((value) => !value);
    if (hasNoSize && best.distance > 1e-4) continue;
    if (best.index !== undefined) candidates.splice(best.index, 1);
    worst = Math.max(worst, best.distance);
  }
  return [...waiting.values()].some((left) => left.length > 0) ? Infinity : worst;
}

function jointGap(frame, nodesByName) {
  return Math.max(0, ...frame.joints.map((joint) => {
    const origin = originOf(matrixOf(joint));
    const parent = frame.joints[joint.parent]?.name;
    const nodes = (nodesByName.get(joint.name) ?? [])
      .filter((node) => parent === undefined || node.parent.userData.name === parent
        || drawName(node.parent).startsWith('texturedModel ('));
    return Math.min(...nodes.map((node) => originOf(node.matrixWorld).distanceTo(origin)));
  }));
}

function cameraGap(frame, camera) {
  const points = [point(0, 0, 0), point(0, 2, 0), point(0, 0, -3)];
  if (!frame.camera) return 0;
  return gap(placed(points, matrixOf(frame.camera)), placed(points, camera.matrixWorld));
}

// The world's normal at the first vertex of each mesh, as three.js would light it.
function firstNormals(shapes) {
  return shapes.filter(({ node }) => node.isMesh).map(({ node }) => point()
    .fromBufferAttribute(node.geometry.attributes.normal, 0)
    .applyNormalMatrix(new Matrix3().getNormalMatrix(node.matrixWorld)).toArray());
}

async function load(bytes) {
  const loader = new GLTFLoader().register((parser) => ({
    name: 'without a browser',
    loadTexture: async () => new Texture(),
    beforeRoot: () => parser.json.nodes.forEach((node) => { node.extras = { mesh: node.mesh }; }),
  }));
  return loader.parseAsync(new Uint8Array(bytes).buffer, '');
}

async function play(bytes, frames, listsVertices) {
  const gltf = await load(bytes);
  const mixer = new AnimationMixer(gltf.scene);
  const actions = gltf.animations.map((clip) => mixer.clipAction(clip).setLoop(LoopOnce));
  const shapes = findShapes(gltf);
  const nodesByName = new Map();
  gltf.scene.traverse((node) => {
    if (!nodesByName.has(node.userData.name)) nodesByName.set(node.userData.name, []);
    nodesByName.get(node.userData.name).push(node);
  });
  let worst = { gap: 0 };
  const vertices = [];
  for (const frame of frames) {
    for (const action of actions) {
      action.clampWhenFinished = true;
      action.reset().play();
    }
    mixer.setTime(frame.time);
    gltf.scene.updateMatrixWorld(true);
    const deformed = deformedShapes(gltf);
    if (listsVertices) vertices.push(deformed.map((shape) => shape.vertices.map((at) => [...at])));
    const gaps = {
      shapes: shapeGap(frame, shapes, nodesByName),
      blocks: blockGap(frame, deformed),
      joints: jointGap(frame, nodesByName),
      camera: cameraGap(frame, gltf.cameras[0]),
    };
    for (const [of, found] of Object.entries(gaps)) {
      const finite = Number.isFinite(found) ? found : Number.MAX_VALUE; // JSON has no other
      if (finite > worst.gap) worst = { gap: finite, of, time: frame.time };
    }
  }
  return { worst, vertices, normals: shapes.length < 10 ? firstNormals(shapes) : undefined };
}

const [glbPath, tracePath, listsVertices] = process.argv.slice(2);
const bytes = readFileSync(glbPath);
const { issues } = await validateBytes(new Uint8Array(bytes), { maxIssues: 0 });
const faults = issues.messages.filter(({ severity }) => severity < 2).slice(0, 10);
const frames = tracePath
  && readFileSync(tracePath, 'utf8').trim().split('\n').map((line) => JSON.parse(line));
const played = frames ? await play(bytes, frames, listsVertices) : {};
console.log(JSON.stringify({ faults, ...played }));
