mesh m = "arm.gltf", "culled"
useRig m
play "lift", t
morph "curl", 1
texturedModel m
