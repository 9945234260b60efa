# A game whose ticks allocate in each way that they can: it seeks, picks, despawns and restarts.
mesh arm = "../../format/version2/skinned.gltf"
var slow = sin(t)
var slower = eval(slow, t/2) + eval(slow, t/2)

actor mite
  body 0.4, 1
  on tick
    accelerate 0, -1, 0
    if nearest(mite) and self.age > 0.1 and random() < 0.1
      despawn
    end
  end
  on draw
    joint "head"
    drawSphere 0.4
  end
end

actor hunter
  on tick
    push
      at nearest(mite), "head"
      spawn mite
    pop
    repeat 12
      rotate y pickDistance(9)
    end
  end
end

on start
  repeat 40
    translate random() - 0.5, random() - 0.5, 0
    spawn mite
  end
  translate 0.2, 0.2, 3
  spawn hunter
end

on tick
  if pressed("space")
    restart
  end
end

rotate y eval(slower, t - 1)
useRig arm
translate -2, 0, 0
texturedModel arm
