# Enough rounds to run, in lanes, each word that allocates while drawing.
mesh arm = "../../format/version2/skinned.gltf"
repeat 24 as i
  push
    translate z i
    useRig arm
    play 0, t + i/9, 0.5
    if i % 3 == 0
      moveBone 1
        rotate z i
      end
      label 0.1, "arm {}", i
    end
    texturedModel arm
    reach "tip", 1, hash(i), i
      repeat 2 + i % 2
        hinge z 0.2
        translate x 1
      end
      joint "tip"
    end
    surface 1 + i % 2, 1 as u, v
      translate u, v, 0
    end
    curve 2, 0.1 as u
      translate x u
    end
    mesh
      face
      repeat select(i == 7, 80, 4) as k
        point cos(k/13), sin(k/13), 0
      end
    end
  pop
end
