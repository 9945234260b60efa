# A robot arm that follows the pointer. It is drawn as any figure is, with `hinge` for `rotate`,
# and one `reach` around it does the rest.
#
#   pointer   lead it over the table        click and hold   lower it

include "std/materials.mm"
include "std/shapes.mm"

state goalX = 2
state goalY = 1.2
state goalZ = 1

on tick
  if mouseX == 0.5 and mouseY == 0.5
    translate 2.6*cos(t), 0, 1.7 + 0.9*sin(2*t)     # until the pointer moves, it amuses itself
  else
    # Go to the camera, then along the pointer's ray until y is 0: that is the place on the table.
    atPointer
    translate z here.y/min(ahead.y, -0.1)
  end

  # The goal eases towards that place, kept in front of the arm and within its range.
  let front = max(here.z, 0.2)
  let kept = clamp(length(here.x, front), 1.3, 3.3)/length(here.x, front)
  set goalX = mix(goalX, kept*here.x, 0.12)
  set goalY = mix(goalY, select(key("mouse1"), 0.2, 0.9), 0.15)
  set goalZ = mix(goalZ, kept*front, 0.12)
end

def link span, radius
  plastic 0.2, 0.22, 0.28
  drawRodBetween 0,0,-0.5*radius, 0,0,0.5*radius, 1.35*radius
  plastic 1, 0.5, 0.12
  drawRod 0,span,0, radius
  translate y span
end

push
  translate 0, 4.6, 8
  lookAt 0, 0.9, 0.8
  camera 36deg
pop
sky 0.8,0.85,0.95, 0.6,0.7,0.85
matte 0.45, 0.58, 0.75
drawPlane 60, 60
push
  translate y 0.005
  color 0.6, 0.72, 0.86
  drawGrid 30, 30
pop
push
  translate goalX, 0.01, goalZ
  glowing 0.2, 0.9, 0.7
  drawRing 0.3, 0.24
pop

plastic 0.2, 0.22, 0.28
drawCylinder 0.7, 0.15
reach "grip", goalX, goalY, goalZ
  hinge y -atan2(goalZ, goalX)      # a hinge starts from its own angle, so start it near
  plastic 1, 0.5, 0.12
  drawCylinder 0.45, 0.55
  translate y 0.65
  hinge z -0.3, -1.5, 0.8
  link 1.8, 0.22
  hinge z -1.5, -2.6, -0.2          # the elbow stays up
  link 1.5, 0.17
  hinge z -1.1, -1.7, -0.6
  link 0.35, 0.12
  repeat 3                          # fingers
    steel
    drawRodBetween 0,0,0, 0.24,0.22,0, 0.035
    drawRodBetween 0.24,0.22,0, 0.17,0.5,0, 0.03
    rotate y tau/3
  end
  translate y 0.42
  joint "grip"
  glowing 0.2, 0.9, 0.7
  drawSphere 0.16
end
