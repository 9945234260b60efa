# How the machines of aurua.mm look: the robot, its drones and the player's gun. All face -z.

include "std/color.mm"
include "std/materials.mm"

def armour
  color 0.9, 0.91, 0.94
  material 0.25, 0.4
end

def gunmetal
  color 0.2, 0.21, 0.27
  material 0.5, 0.5
end

def lamp hue
  hsv hue, 0.85, 1
  material 0, 1, 1
end

const flat = 0.36                   # how far a face of the cube reaches before its bevel

mesh bevelledCube
  repeat 3
    repeat 4 as quarter
      if quarter % 2
        face
        point -flat, -flat, 0.5
        point flat, -flat, 0.5
        point flat, flat, 0.5
        point -flat, flat, 0.5
      end
      face                          # an edge
      point flat, -flat, 0.5
      point 0.5, -flat, flat
      point 0.5, flat, flat
      point flat, flat, 0.5
      rotate y 90deg
    end
    rotate 1,1,1, 120deg
  end
  repeat 2
    repeat 4
      face                          # a corner
      point flat, flat, 0.5
      point 0.5, flat, flat
      point flat, 0.5, flat
      rotate y 90deg
    end
    rotate x 180deg
  end
end

# As drawBox, with bevelled edges.
def block left, bottom, front, right, top, back
  push
    translate (left + right)/2, (bottom + top)/2, (front + back)/2
    scale right - left, top - bottom, back - front
    texturedModel bevelledCube
  pop
end

def robotLeg name, side, phase, effort, crouch
  let hip = 0.25 + crouch + 0.6*effort*sin(phase)
  let knee = -0.5 - 2*crouch - effort*max(0, cos(phase + 0.4))
  push
    translate x 0.52*side
    rotate x hip
    joint "{}Thigh", name
    gunmetal
    drawRod 0,-0.85,0, 0.17
    armour
    block -0.2,-0.62,-0.25, 0.2,-0.08,0.15

    translate y -0.85
    rotate x knee
    joint "{}Shin", name
    block -0.23,-0.8,-0.22, 0.23,-0.12,0.24

    translate y -0.85
    rotate x -0.8*(hip + knee + 0.25) + 0.25
    joint "{}Foot", name
    gunmetal
    block -0.26,-0.16,-0.55, 0.26,0.08,0.3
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
    gunmetal
    drawRod 0,-0.8,0, 0.14

    translate y -0.8
    rotate x 0.4 + 0.6*effort + cheer*(0.9 + 0.4*sin(14*t))
    joint "{}LowerArm", name
    block -0.19,-1,-0.19, 0.19,-0.7,0.19
    armour
    block -0.23,-0.66,-0.23, 0.23,-0.08,0.23
    lamp hue
    block -0.21,-0.72,-0.21, 0.21,-0.66,0.21
  pop
end

def robotHead hue
  joint "head"
  armour
  block -0.38,-0.26,-0.36, 0.38,0.28,0.32
  gunmetal
  block -0.33,-0.12,-0.39, 0.33,0.18,-0.3
  block -0.46,-0.14,-0.14, 0.46,0.14,0.14
  lamp hue
  block -0.27,-0.04,-0.41, -0.06,0.1,-0.3
  block 0.06,-0.04,-0.41, 0.27,0.1,-0.3
  translate 0.42, 0.1, 0
  drawRod 0.05,0.55,0.1, 0.025
end

# It stands on the origin, four units tall. `phase` drives the walk and `effort` sizes it. From 0
# to 1, `lean` tips the chest forward, `cheer` shakes the fists and `slump` folds the knees.
def drawRobot phase, effort, lean, cheer, slump, hue
  push
    translate y 0.16 + 1.7*cos(0.25 + slump)*(1 - 0.08*(effort*sin(phase))^2)
    joint "hips"
    gunmetal
    block -0.42,-0.14,-0.28, 0.42,0.25,0.28
    robotLeg "left", -1, phase, effort, slump
    robotLeg "right", 1, phase + pi, effort, slump

    translate y 0.2
    rotate x -0.45*lean - 0.6*slump
    rotate y 0.15*effort*sin(phase)
    joint "chest"
    drawCylinder 0.3, 1.45
    armour
    block -0.5,0.2,-0.36, 0.5,0.5,0.36
    block -0.76,0.5,-0.48, 0.76,1.25,0.48
    plastic 0.95, 0.42, 0.12
    block -0.5,0.45,0.48, 0.5,1.35,0.8
    push
      translate 0, 0.85, -0.44
      rotate x -90deg
      gunmetal
      drawCylinder 0.3, 0.07
      lamp hue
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

def drawDrone age
  rotate z 0.3*sin(5*age)
  gunmetal
  drawSphere 0.5
  armour
  block -0.95,-0.1,-0.25, 0.95,0.1,0.35
  translate z -0.3
  lamp 0
  drawSphere 0.3
  color 1, 0.3, 0.2, 0.5
  drawSprite 2.2
end

# The muzzle is at the origin. The rings light up one by one as `charge` goes from 0 to 1.
def drawGun charge
  scale 0.8
  translate z 0.1*(1 - charge)^3    # recoil
  gunmetal
  drawRod 0,0,0.4, 0.018
  block -0.03,-0.2,0.44, 0.03,0,0.52
  armour
  block -0.045,-0.05,0.25, 0.045,0.035,0.55
  plastic 0.95, 0.42, 0.12
  block -0.014,0.02,0.28, 0.014,0.05,0.5
  rotate x 90deg
  repeat 3 as ring
    translate y 0.058
    glowing 0.1, select(charge > (2.9 - ring)/3, 1, 0.25), 0.5
    drawCylinder 0.028 + 0.005*ring, 0.014
  end
end
