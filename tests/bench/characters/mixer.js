// Usage: node mixer.js MODEL FIGURES CLIP CLIP
// The least milliseconds that three.js takes to blend two clips into each figure's skinning matrices.
import { readFileSync } from 'node:fs';
import { AnimationMixer, Group, Texture } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';

const [path, count, ...names] = process.argv.slice(2);
const noImages = () => ({ name: 'node', loadTexture: () => Promise.resolve(new Texture()) });
const { scene, animations } = await new GLTFLoader().register(noImages)
  .parseAsync(new Uint8Array(readFileSync(path)).buffer, '');

const crowd = new Group();
const mixers = [];
const skeletons = [];
for (let i = 0; i < Number(count); i++) {
  const figure = clone(scene);
  const mixer = new AnimationMixer(figure);
  names.forEach((name, n) => {
    const action = mixer.clipAction(animations.find((clip) => clip.name === name)).play();
    action.time = (i * 0.618) % action.getClip().duration;
    action.weight = n === 0 ? 0.6 : 0.4;
  });
  figure.position.x = i;
  figure.traverse((node) => node.isSkinnedMesh && skeletons.push(node.skeleton));
  crowd.add(figure);
  mixers.push(mixer);
}

let least = Infinity;
for (let frame = 0; frame < 60; frame++) {
  const start = performance.now();
  for (const mixer of mixers) mixer.update(1 / 60);
  crowd.updateMatrixWorld();
  for (const skeleton of skeletons) skeleton.update();
  least = Math.min(least, performance.now() - start);
}
console.log(least);
