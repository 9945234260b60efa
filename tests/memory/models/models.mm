mesh facet = "triangle.stl"
mesh scan = "triangle.ply"
mesh scene = "triangle.gltf"
texturedModel facet
texturedModel scan
texturedModel scene
mesh arm = "../../format/version2/arm.gltf"
clip again = arm, "../../format/version2/arm.gltf", "lift", "elbow=elbow"
useRig arm
play again, 1
texturedModel arm
