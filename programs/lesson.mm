# A lesson in four shots. Each shot has its own k, which goes from 0 to 1, and labels ride on the
# matrices that they describe.

include "std/axes.mm"
include "std/easing.mm"
include "std/materials.mm"
include "std/rotations.mm"
include "std/shapes.mm"

def caption title, remark
  color 1, 1, 1
  text 0.5, 0.04, 0.065, "{}", title
  color 0.7, 0.76, 0.88
  text 0.5, 0.135, 0.042, "{}", remark
end

def tag level, words
  push
    translate y level
    color 1, 0.85, 0.4
    label 0.04, "{}", words
  pop
end

def viewFrom height, away
  push
    translate 0, height, away
    lookAt 0, 0.3, 0
    camera 30deg
  pop
end

def ground
  color 0.3, 0.35, 0.46
  drawGrid 4, 4
end

def plane
  plastic 1, 0.5, 0.25
  drawRodBetween 0,0,0.5, 0,0,-0.5, 0.12
  matte 0.95, 0.95, 1
  drawBox -0.7,-0.015,-0.25, 0.7,0.015,0.05
  drawBox -0.015,0,0.38, 0.015,0.38,0.58
  push
    translate z -0.95
    joint "ahead"
  pop
end

sky 0.09,0.11,0.17, 0.09,0.11,0.17
ambient 0.6, 0.6, 0.7
push
  lookAt -1, -2, -2
  light 1, 1, 0.95
pop

shot 6 as k
  let first = easeInOut(3*k - 0.3)  # each transform grows from nothing, in turn
  let second = easeInOut(3*k - 1.5)
  viewFrom 8.5, 10
  caption "Order matters", "Each transform acts in the axes that the last one left."
  repeat 2 as side
    push
      translate x 5*side - 2.5
      ground
      if side == 0
        rotate y 90deg*first
        translate x 1.5*second
      else
        translate x 1.5*first
        rotate y 90deg*second
      end
      translate y 0.15
      drawAxes 1.2
      plane
      tag 1.5, choose(side, "rotate, then translate", "translate, then rotate")
    pop
  end
end

# An axle along x, with its name at one end.
def axle name, from, to
  drawRodBetween from,0,0, to,0,0, 0.045
  drawRodBetween -from,0,0, -to,0,0, 0.045
  push
    translate x to + 0.4
    label 0.035, "{}", name
  pop
end

# Yaw, pitch and roll: each ring turns on an axle that the one outside it holds.
def gimbal k
  rotate y 120deg*k
  push
    plastic 0.35, 0.85, 0.4
    rotateEuler "xyz", 90deg, 90deg, 0
    drawTorus 1.4, 0.04
    axle "yaw", 1.4, 1.6
  pop
  rotate x 90deg*k
  plastic 1, 0.4, 0.35
  drawTorus 1.15, 0.04
  axle "pitch", 1.15, 1.45
  rotate z 120deg*k
  push
    plastic 0.45, 0.65, 1
    rotate y -90deg
    axle "roll", 0.6, 1.25
  pop
end

# Two ways to the same end, with the nose straight up.
def turnedPlane side, k
  if side == 0
    gimbal k
  else
    rotateSlerp 0,0,0,1, 1,0,0,1, k
  end
  plane
end

shot 8 as k
  let turn = easeInOut(1.6*k - 0.15)
  viewFrom 2.5, 11
  caption "Gimbal lock", select(turn < 1, "Both planes make the same quarter turn, to point upwards.",
                                "Locked: yaw and roll now turn about one axis, and cancel.")
  repeat 2 as side
    push
      translate x 4.6*side - 2.3
      tag -2.15, choose(side, "Euler angles wander", "slerp goes straight")
      rotate y -60deg
      unlit                         # the path that its nose has taken so far
      curve 40, 0.025, "ahead" as u
        turnedPlane side, u*turn
        color 1, 0.85, 0.4
      end
      turnedPlane side, turn
    pop
  end
end

def avenue
  translate y -0.7
  ground
  repeat 10 as i
    push
      translate 3*(i % 2) - 1.5, 0, floor(i/2) - 2
      matte 0.45 + 0.13*floor(i/2), 0.6, 1 - 0.15*floor(i/2)
      drawBox -0.15,0,-0.15, 0.15,1.4,0.15
      if i == 1
        tag 1.65, "far"
      else if i == 9
        tag -0.25, "near"
      end
    pop
  end
end

# The camera backs away as its lens narrows, so that the middle keeps its size.
shot 6 as k
  let fov = mix(60deg, 2deg, easeInOut(2*k - 1))
  caption "Perspective", "The posts are alike, and the far ones look smaller."
  push
    rotateEuler "yxz", -22deg, -8deg, 0
    translate z 3.2/tan(fov/2)
    camera fov
  pop
  avenue
end

shot 3
  caption "Orthographic", "With parallel rays, distance changes nothing."
  push
    rotateEuler "yxz", -22deg, -8deg, 0
    translate z 20
    orthoCamera 6.4
  pop
  avenue
end
