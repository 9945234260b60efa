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
mesh skinned = "../../format/version2/skinned.gltf"
mesh strips = "../../fuzz/samples/model/strips.ply"
mesh lines = "../../fuzz/samples/model/groups.obj"
mesh masked = "../../assets/cases/mtl-map-d/m.obj"
mesh painted = "../../assets/cases/ply-corner-uv/m.ply"
mesh embedded = "../../assets/cases/gltf-mask/m.gltf"
mesh binary = "../../fuzz/samples/model/skinned.glb"
clip walk = arm, "../../fuzz/samples/model/leg.bvh", "Hips=shoulder", "LeftUpLeg=elbow"
mesh baked
  color 1, 0, 0
  surface 2, 2 as u, v
    translate u, v, 0
  end
  curve 2, 0.1 as u
    translate x u
  end
end
