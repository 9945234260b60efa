// Draws /scene.glb with three.js, telling the server when the timed frames start and end.
import * as THREE from "three";
import { GLTFLoader } from "/three/examples/jsm/loaders/GLTFLoader.js";

const [WIDTH, HEIGHT] = [1280, 720];
const options = new URLSearchParams(location.search);

/** Lambert's is the cheapest lit material, and serves where there is no gloss. */
function cheapen(material) {
  if (material.metalness > 0 || material.roughness < 0.9) return material;
  const { color, map, vertexColors, transparent, opacity, side, emissive } = material;
  return new THREE.MeshLambertMaterial({ color, map, vertexColors, transparent, opacity, side, emissive });
}

/** One InstancedMesh for each pair of a geometry and a material. Skins cannot be instanced. */
function instance(source, scene) {
  const groups = new Map();
  const skinned = [];
  source.traverse((node) => {
    if (node.isSkinnedMesh) skinned.push(node);
    if (!node.isMesh || node.isSkinnedMesh) return;
    const key = node.geometry.uuid + node.material.uuid;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(node);
  });
  const materials = new Map(skinned.map(({ material }) => [material, cheapen(material)]));
  for (const mesh of skinned) {
    mesh.material = materials.get(mesh.material);
    mesh.castShadow = mesh.receiveShadow = true;
    mesh.frustumCulled = false;
    scene.attach(mesh); // its bones stay behind, so that posing them is not timed
  }
  for (const nodes of groups.values()) {
    const mesh = new THREE.InstancedMesh(nodes[0].geometry, cheapen(nodes[0].material), nodes.length);
    nodes.forEach((node, i) => mesh.setMatrixAt(i, node.matrixWorld));
    mesh.castShadow = mesh.receiveShadow = true;
    mesh.matrixAutoUpdate = false;
    scene.add(mesh);
  }
}

/** One shadow map, around the whole scene or as far as `reach` from the camera. */
function addSun(scene, camera, direction, reach) {
  const bounds = new THREE.Box3().setFromObject(scene).getBoundingSphere(new THREE.Sphere());
  if (reach < bounds.radius) bounds.set(camera.getWorldPosition(new THREE.Vector3()), reach);
  const { center, radius } = bounds;
  const sun = new THREE.DirectionalLight(0xffffff, 2);
  sun.position.copy(center).addScaledVector(direction, -radius);
  sun.target.position.copy(center);
  sun.castShadow = reach > 0;
  sun.shadow.mapSize.set(2048, 2048);
  sun.shadow.normalBias = radius / 500;
  Object.assign(sun.shadow.camera, { left: -radius, right: radius, top: radius, bottom: -radius, near: 0, far: 2 * radius });
  scene.add(sun, sun.target, new THREE.HemisphereLight(0xffffff, 0x888888, 1));
}

async function run() {
  const file = await new GLTFLoader().loadAsync("/scene.glb");
  file.scene.updateMatrixWorld();
  const camera = file.cameras[0];
  camera.aspect = WIDTH / HEIGHT;
  camera.updateProjectionMatrix();
  const direction = new THREE.Vector3(0.42, -0.76, -0.5);
  file.scene.getObjectByProperty("isDirectionalLight", true)?.getWorldDirection(direction).negate();

  const scene = new THREE.Scene();
  scene.background = new THREE.Color(0x8899aa);
  instance(file.scene, scene);
  addSun(scene, camera, direction, Number(options.get("reach")));
  const renderer = new THREE.WebGLRenderer({ antialias: true });
  renderer.setSize(WIDTH, HEIGHT);
  renderer.shadowMap.enabled = true;
  const gl = renderer.getContext();
  const pixels = new Uint8Array(4 * WIDTH * HEIGHT);
  const draw = () => {
    for (const mesh of scene.children) if (mesh.isInstancedMesh) mesh.instanceMatrix.needsUpdate = true;
    renderer.render(scene, camera);
    gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  };
  draw();
  for (let i = 0; i <= Number(options.get("frames")); i++) {
    await fetch("/lap", { method: "POST" });
    draw();
  }
  const device = gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL);
  await fetch(`/done?${encodeURIComponent(device)}`, { method: "POST", body: pixels });
}

run().catch((error) => fetch(`/done?${encodeURIComponent(error)}`, { method: "POST" }));
