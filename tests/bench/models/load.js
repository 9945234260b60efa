// Usage: node load.js [MODEL]. With no model it only starts, which is what the others' times lose.
import { readFileSync } from 'node:fs';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';

const path = process.argv[2] ?? '';
if (path.endsWith('.obj')) {
  new OBJLoader().parse(readFileSync(path, 'latin1'));
} else if (path) {
  await new GLTFLoader().parseAsync(readFileSync(path).buffer, '');
}
