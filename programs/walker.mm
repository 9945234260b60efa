# A six-legged walker on rough ground. We say only where each foot must be, and `reach` turns the
# hinges of its leg to put it there. So a planted foot never slides, whatever the body does.

include "std/materials.mm"
include "std/shapes.mm"

param clearance = 0.8, 0.5, 1.1     # of the body, above the ground
param stones = 900, 0, 3000

const lap = 6                       # the radius of the circle that it walks
const period = 32                   # seconds for one lap
const stride = 1                    # seconds for each leg's cycle
duration period

func hills(px, pz) = 0.9*noise(px/4, pz/4) + 0.15*noise(px/1.2, pz/1.2) + 0.004*(px^2 + pz^2)
terrain land = hills, 60, 200

# Where a place on the body, `across` to its right and `along` behind, is in the world at a time.
func heading(when) = tau*when/period
func worldX(across, along, when) = (lap + across)*cos(heading(when)) + along*sin(heading(when))
func worldZ(across, along, when) = along*cos(heading(when)) - (lap + across)*sin(heading(when))
func ground(across, along) = height(land, worldX(across, along, t), worldZ(across, along, t))

# `side` is -1 or 1, and `row` is -1 at the front, 0 in the middle and 1 at the back.
def leg name, side, row, phase
  # A foot stands beside where the body is at the time `when`. For half of each cycle `when` holds
  # still, and so does the foot. Then it moves one stride on, and the foot swings through the air.
  let cycle = t/stride + phase
  let swing = smoothstep(0.5, 1, fract(cycle))
  let when = stride*(floor(cycle) + swing + 0.25 - phase)
  let footX = worldX(1.45*side, 1.05*row, when)
  let footZ = worldZ(1.45*side, 1.05*row, when)
  let footY = height(land, footX, footZ) + 0.05 + 0.35*sin(pi*swing)
  push
    translate 0.4*side, 0, 0.5*row
    scale x side                    # a left leg is a right leg in a mirror
    reach name, footX, footY, footZ
      hinge y -0.5*row
      hinge z 0.6, -0.8, 1.5
      steel
      drawSphere 0.14
      plastic 0.15, 0.62, 0.7
      drawRod 0.85,0,0, 0.085
      translate x 0.85
      hinge z -1.8, -2.8, -0.2      # the knee stays up
      steel
      drawSphere 0.115
      drawRod 1.35,0,0, 0.045
      translate x 1.35
      joint name
      blackRubber
      drawSphere 0.075
    end
  pop
end

sky 0.3,0.5,0.85, 0.95,0.85,0.75
fog 0.95,0.85,0.75, 45
push
  lookAt -0.5, -0.9, -0.35
  light 1.3, 1.2, 1.05
pop
matte 0.8, 0.56, 0.4
texturedModel land
repeat stones as i                  # pebbles, and boulders away from its path
  push
    translate 36*hash(i, 1) - 18, 0, 36*hash(i, 2) - 18
    translate y height(land, here.x, here.z)
    let away = smoothstep(2, 4, abs(length(here.x, here.z) - lap))
    rotate hash(i, 3),1,0.5, i
    scale 0.04 + (0.04 + 0.5*away*hash(i, 4)^4)*hash(i, 5)
    matte 0.6, 0.42 + 0.1*hash(i), 0.36
    drawBox -1,-0.7,-0.8, 1,0.7,0.8
  pop
end

# The body rides at the mean height of the ground around it, and leans with the slope.
rotate y heading(t)
translate lap, clearance + (ground(-1, -1) + ground(1, -1) + ground(-1, 1) + ground(1, 1))/4, 0
push
  translate -5.2, 2, -4.8
  lookAt worldX(0, 0, t), here.y - 2.3, worldZ(0, 0, t)
  camera 36deg
pop
rotate x atan2(ground(0, -1.2) - ground(0, 1.2), 2.4)
rotate z atan2(ground(1.4, 0) - ground(-1.4, 0), 2.8)

plastic 0.15, 0.62, 0.7
drawRodBetween 0,0.1,-0.4, 0,0.1,0.5, 0.42
push
  translate 0, 0.22, -0.85
  rotate y 0.5*sin(tau*t/4)
  plastic 0.2, 0.22, 0.28
  drawSphere 0.3
  glowing 1, 0.8, 0.2
  drawRodBetween -0.12,0.06,-0.23, 0.12,0.06,-0.23, 0.07
pop

# Three feet are always down: the front and back of one side, and the middle of the other.
leg "frontLeft", -1, -1, 0
leg "frontRight", 1, -1, 0.5
leg "middleLeft", -1, 0, 0.5
leg "middleRight", 1, 0, 0
leg "backLeft", -1, 1, 0
leg "backRight", 1, 1, 0.5
