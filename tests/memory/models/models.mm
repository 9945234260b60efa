mesh facet = "triangle.stl"
mesh scan = "triangle.ply"
mesh scene = "triangle.gltf"
texturedModel facet
texturedModel scan
texturedModel scene
