# The robot of aurua.mm: a jointed figure four units tall, standing on the origin and facing -z.

include "std/color.mm"
include "std/materials.mm"

def robotArmour
  color 0.9, 0.91, 0.94
  material 0.25, 0.4
end

def robotFrame
  color 0.2, 0.21, 0.27
  material 0.5, 0.5
end

def robotLamp hue
  hsv hue, 0.85, 1
  material 0, 1, 1
end

def robotLeg name, side, phase, effort, crouch
  let hip = 0.25 + crouch + 0.6*effort*sin(phase)
  let knee = -0.5 - 2*crouch - effort*max(0, cos(phase + 0.4))
  push
    translate x 0.52*side
    rotate x hip
    joint "{}Thigh", name
    robotFrame
    drawRod 0,-0.85,0, 0.17
    robotArmour
    drawBox -0.2,-0.62,-0.25, 0.2,-0.08,0.15

    translate y -0.85
    rotate x knee
    joint "{}Shin", name
    drawBox -0.23,-0.8,-0.22, 0.23,-0.12,0.24

    translate y -0.85
    rotate x -0.8*(hip + knee + 0.25) + 0.25
    joint "{}Foot", name
    robotFrame
    drawBox -0.26,-0.16,-0.55, 0.26,0.08,0.3
  pop
end

def robotArm name, side, phase, effort, cheer, hue
  push
    translate 1.02*side, 0.95, 0
    rotate z side*(0.18 + 1.3*cheer)
    rotate y side*1.5*cheer
    rotate x -0.7*effort*sin(phase)
    joint "{}UpperArm", name
    plastic 0.95, 0.42, 0.12
    drawSphere 0.38
    robotFrame
    drawRod 0,-0.8,0, 0.14

    translate y -0.8
    rotate x 0.4 + 0.6*effort + cheer*(0.9 + 0.4*sin(14*t))
    joint "{}LowerArm", name
    drawBox -0.19,-1,-0.19, 0.19,-0.7,0.19
    robotArmour
    drawBox -0.23,-0.66,-0.23, 0.23,-0.08,0.23
    robotLamp hue
    drawBox -0.21,-0.72,-0.21, 0.21,-0.66,0.21
  pop
end

def robotHead hue
  joint "head"
  robotArmour
  drawBox -0.38,-0.26,-0.36, 0.38,0.28,0.32
  robotFrame
  drawBox -0.33,-0.12,-0.39, 0.33,0.18,-0.3
  drawBox -0.46,-0.14,-0.14, 0.46,0.14,0.14
  robotLamp hue
  drawBox -0.27,-0.04,-0.41, -0.06,0.1,-0.3
  drawBox 0.06,-0.04,-0.41, 0.27,0.1,-0.3
  translate 0.42, 0.1, 0
  drawRod 0.05,0.55,0.1, 0.025
end

# `phase` drives the walk and `effort` sizes it. From 0 to 1, `lean` tips the chest forward,
# `cheer` shakes the fists and `slump` folds the knees. `hue` colours the lamps.
def drawRobot phase, effort, lean, cheer, slump, hue
  push
    translate y 0.16 + 1.7*cos(0.25 + slump)*(1 - 0.08*(effort*sin(phase))^2)
    joint "hips"
    robotFrame
    drawBox -0.42,-0.14,-0.28, 0.42,0.25,0.28
    robotLeg "left", -1, phase, effort, slump
    robotLeg "right", 1, phase + pi, effort, slump

    translate y 0.2
    rotate x -0.45*lean - 0.6*slump
    rotate y 0.15*effort*sin(phase)
    joint "chest"
    drawCylinder 0.3, 1.45
    robotArmour
    drawBox -0.5,0.2,-0.36, 0.5,0.5,0.36
    drawBox -0.76,0.5,-0.48, 0.76,1.25,0.48
    plastic 0.95, 0.42, 0.12
    drawBox -0.5,0.45,0.48, 0.5,1.35,0.8
    push
      translate 0, 0.85, -0.44
      rotate x -90deg
      robotFrame
      drawCylinder 0.3, 0.07
      robotLamp hue
      drawCylinder 0.21, 0.1
    pop
    robotArm "left", -1, phase, effort, cheer, hue
    robotArm "right", 1, phase + pi, effort, cheer, hue

    translate y 1.62
    rotate x 0.4*lean
    rotate y 0.5*(1 - lean)*noise(0.8*t)
    robotHead hue
  pop
end
