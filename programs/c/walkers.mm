# Walkers for steer.c, which spawns them and sets each one's goal.
actor walker
  state goalX = 0
  state goalZ = 0
  state stride = 0                  # how far it has walked, which swings its limbs
  on tick
    let step = min(length(goalX - here.x, goalZ - here.z), 1.5*dt)
    if step > 0.0001
      lookAt goalX, 0, goalZ
      translate z -step
      set stride = stride + step
    end
  end
  on draw
    translate y 0.9
    joint "hips"
    limb "foot", -0.1, 0.45, 4*stride
    limb "foot", 0.1, 0.45, 4*stride + pi
    drawRod 0,0.5,0, 0.15
    translate y 0.55
    joint "neck"
    limb "hand", -0.22, 0.3, 4*stride + pi
    limb "hand", 0.22, 0.3, 4*stride
    translate y 0.2
    joint "head"
    drawSphere 0.13
  end
end

def limb tip, side, span, phase
  push
    translate x side
    rotate x 0.5*sin(phase)
    drawRod 0,-span,0, 0.05
    translate y -span
    rotate x 0.3*sin(phase - 1) - 0.3
    drawRod 0,-span,0, 0.04
    translate y -span
    joint tip
  pop
end
