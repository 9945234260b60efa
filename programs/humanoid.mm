# A person walks on the spot while the floor slides by.
#
# The body and arms swing on sine curves. The legs work backwards from the floor: we say where
# each foot must be, and solve for the hip and knee. So the feet neither skate nor sink, wherever
# the sliders are.

include "std/materials.mm"

param stride = 0.7, 0.2, 0.8        # the length of a step, in metres
param speed = 1, 0.25, 2            # pairs of steps in a second
duration 1                          # a seamless loop, at a whole-number speed

const bone = 0.43                   # a thigh, or a shin
const sole = 0.045                  # a shoe is a capsule of this radius,
const heel = -0.03                  # from this far ahead of the ankle
const toe = 0.14                    # to this far,
const instep = 0.04                 # and this far below it
const planted = 0.6                 # the share of a cycle that a foot spends on the floor

var cycle = speed*t                 # the left heel lands at every whole number
var sway = stride*sin(tau*cycle)
var twist = 0.14*stride*cos(tau*cycle)
var hipHeight = 0.997*2*bone + instep + sole - 0.05*stride^2*(1 + cos(2*tau*cycle))

# How a foot tilts through one cycle, toe up, for a stride of one metre.
track tilt smooth loop
  0,    0.45                        # the heel lands
  0.12, 0                           # flat
  0.28, 0
  0.5,  -0.55                       # the heel peels off
  0.68, -1.6                        # the toe has left
  1,    0.45
end

def skin
  plastic 0.93, 0.68, 0.52
end

def jumper
  matte 0.95, 0.4, 0.22
end

def trousers
  matte 0.2, 0.32, 0.55
end

def ellipsoid rx, ry, rz
  push
    scale rx, ry, rz
    drawSphere 1
  pop
end

def leg name, side, phase
  # The footprint slides back with the floor. In the air, it eases two strides forward.
  let flight = max(0, (phase - planted)/(1 - planted))
  let footprint = stride*(0.46 - 2*phase + 1 - cos(pi*flight))
  let lift = 0.05*stride*sin(pi*flight)

  # The shoe rolls on whichever end is lower, and that places the ankle.
  let pitch = stride*eval(tilt, phase)
  let pivot = select(pitch > 0, heel, toe)
  let forward = footprint + pivot*(1 - cos(pitch)) - instep*sin(pitch) - sole*pitch
  let down = hipHeight - (lift + sole + instep*cos(pitch) - pivot*sin(pitch))

  # Thigh and shin are the equal sides of a triangle, on the line from hip to ankle.
  let aim = atan2(forward, down)
  let bend = acos(min(1, length(forward, down)/(2*bone)))

  push
    translate x 0.09*side
    rotate x aim + bend
    joint "{}Thigh", name
    drawRod 0,-bone,0, 0.072

    translate y -bone
    rotate x -2*bend
    joint "{}Shin", name
    drawRod 0,0.04 - bone,0, 0.058

    translate y -bone
    rotate x bend - aim + pitch
    joint "{}Foot", name
    plastic 1, 0.78, 0.2
    translate 0, -instep, -heel
    scale x 1.25
    drawRod 0,0,heel - toe, sole
  pop
end

def arm name, side, phase
  push
    translate 0.195*side, 0.345, 0
    rotate z 0.09*side
    rotate x -0.6*stride*cos(tau*phase) - 0.05
    joint "{}UpperArm", name
    drawRod 0,-0.28,0, 0.052

    translate y -0.28
    rotate x 0.2 + 0.35*stride*(1 - cos(tau*phase - 0.5))       # it trails the shoulder
    joint "{}LowerArm", name
    drawRod 0,-0.21,0, 0.044

    translate y -0.25
    rotate x -0.25*stride*cos(tau*phase - 1)
    joint "{}Hand", name
    skin
    translate y -0.045
    ellipsoid 0.028, 0.062, 0.043
  pop
end

def head
  joint "head"
  translate 0, 0.09, -0.01
  ellipsoid 0.1, 0.12, 0.108
  push
    translate 0, -0.015, -0.105
    drawSphere 0.02                                             # nose
  pop
  matte 0.24, 0.14, 0.1
  repeat 2 as i
    push
      translate choose(i, -0.04, 0.04), 0.015, -0.092
      ellipsoid 0.011, 0.016, 0.011                             # eyes
    pop
  end
  translate 0, 0.03, 0.022
  rotate x 0.7
  ellipsoid 0.106, 0.102, 0.118                                 # hair
end

# A round stage, with dots that slide back two strides in a cycle and shrink towards its rim.
def stage radius
  let gap = 2*stride/ceil(2*stride/0.3)
  push
    translate y -0.06
    matte 0.95, 0.93, 0.88
    drawCylinder radius, 0.058
    matte 0.3, 0.62, 0.7
    repeat 13 as row
      let along = gap*(row - 6.5 + fract(2*stride*cycle/gap))
      repeat 7 as column
        let across = 0.28*(column - 3)
        let size = 1 - (length(across, along)/radius)^2
        if size > 0
          push
            translate across, 0.05, along
            drawCylinder 0.06*size, 0.01
          pop
        end
      end
    end
  pop
end

sky 0.85,0.92,1, 0.72,0.87,0.9
push
  lookAt -0.25, -1, -0.45
  light 1.15, 1.1, 1.05
pop

rotate y -90deg                                                 # walk to the right
stage 0.85

translate y hipHeight
joint "pelvis"
trousers
push
  translate y 0.03
  ellipsoid 0.165, 0.13, 0.115
pop
leg "left", -1, fract(cycle)
leg "right", 1, fract(cycle + 0.5)

translate y 0.1
rotate y twist                                                  # the shoulders answer the hips
rotate z 0.035*sway
rotate x -0.08*stride
joint "chest"
jumper
push
  translate y 0.07
  scale x 1.4
  drawRod 0,0.23,0, 0.12
pop
push
  translate -0.15, 0.35, 0
  drawRod 0.3,0,0, 0.075                                        # shoulders
pop
arm "left", -1, cycle
arm "right", 1, cycle + 0.5

translate y 0.42
rotate y -twist                                                 # the head keeps looking ahead
joint "neck"
skin
drawRod 0,0.06,0, 0.042
translate y 0.06
rotate x 0.08*stride + 0.02*sin(2*tau*cycle)
head
