# Every word and section that format 2 adds.
mesh arm = "arm.gltf"
mesh skin = "skinned.gltf", "culled"
clip borrowed = skin, "arm.gltf", "hop", "hand=hand"
const heights[] = 1, 2, 4
state ticks[2] = 0

actor stone
  on tick
    accelerate 0, -2, 0
    set ticks[1] = ticks[1] + 1
  end
end

on tick
  if count(stone) == 0
    atPointer
    spawn stone
  end
end

push
  translate z 10
  orthoCamera 8
  pointLight 1, 1, 0.5, 20
  spotLight 1, 0, 0, 20, 0.5
pop
ambient 0.25, 0.25, 0.25

func length_of(list) = size(list)
let sum = 0
repeat length_of(heights) as i
  set sum = sum + heights[i]
end

shot 1 as k
  textAlign 0, 1
  label 0.1, "sum {}", sum
  textAlign none
  drawLine 0,0,0, k,0,0
  unlit
  surface 2, 1 as u, v
    translate u, v*sum, 0
  end
  curve 2, 0.25 as u
    translate z u
  end
  mesh
    face
    point 0, 0, 0
    point 1, 0, 0
    point 0, 1, 0
  end
end

push
  transform 1,0,0,5, 0,1,0,6, 0,0,1,7
  aim x 5, 9, 7
  aim 0,0,1, 5,6,9
  translate right.y, up.x, 0
  joint "aimed"
pop

push
  reach "tip", 1, 1, 0
    hinge z 0.2
    translate x 1
    joint "knee"
    hinge 0,0,2, 1, 0, 3
    translate x 1
    joint "tip"
  end
pop

push
  useRig arm
  play "lift", t*seconds(arm, "lift")
  morph "curl", 1
  moveBone "shoulder"
    translate z 3
  end
  reachBone "hand", 0, 2, 3
  texturedModel arm
  atBone "hand"
  joint "ring"
pop

useRig skin
play borrowed, t
texturedModel skin
