# Three bones in an L, whose clip slides them 2 along x.
mesh limb = "limb.gltf"
useRig limb
play "slide", t*seconds(limb, "slide")
morph 0, 0.5
moveBone "shoulder"
  translate z 3
end
reachBone "hand", 1, 2, 3
texturedModel limb
atBone "hand"
joint "ring"
