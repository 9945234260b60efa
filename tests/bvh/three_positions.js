// Usage: node three_positions.js FILE.bvh [FRAME...]
// Prints how long three.js took to read the file, and where it puts each joint in those frames, or
// in all of them.
import { readFileSync } from 'node:fs';
import { Vector3 } from 'three';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';

const [path, ...chosen] = process.argv.slice(2);
const start = performance.now();
const { skeleton, clip } = new BVHLoader().parse(readFileSync(path, 'utf8'));
const seconds = (performance.now() - start) / 1000;

// Each joint has a track of positions and then one of turns.
const joints = skeleton.bones.filter((bone) => bone.name !== 'ENDSITE');
const frames = chosen.length > 0 ? chosen.map(Number) : [...clip.tracks[0].times.keys()];
const positions = frames.map((frame) => {
  joints.forEach((joint, i) => {
    joint.position.fromArray(clip.tracks[2 * i].values, 3 * frame);
    joint.quaternion.fromArray(clip.tracks[2 * i + 1].values, 4 * frame);
  });
  return joints.map((joint) => joint.getWorldPosition(new Vector3()).toArray());
});
console.log(JSON.stringify({ seconds, positions }));
