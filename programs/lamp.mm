# A desk lamp hops round a ball, in a dark room.
# Its head is a matrix like any other: `aim` turns it, and `spotLight` shines along it.

include "std/materials.mm"
include "std/shapes.mm"

param beam = 64, 20, 120            # degrees

const hops = 8                      # once round the room, at one a second
const lap = 2.2                     # the radius of that circle
duration hops

# One hop. It sinks, springs out straight, tucks up in the air, and sinks again as it lands.
track crouch smooth loop
  0,    0.1
  0.2,  1
  0.34, -0.6
  0.55, 0.45
  0.72, -0.2
  0.84, 0.8
  1,    0.1
end

# How far through the air it is: 0 until it jumps, and 1 once it has landed.
var flight = clamp((fract(t) - 0.3)/0.45, 0, 1)
var ballAngle = tau*t/hops + 0.9
var ballX = 0.7*cos(ballAngle)
var ballY = 0.3 + 0.4*abs(sin(pi*t))
var ballZ = -0.7*sin(ballAngle)

def strut span
  steel
  drawRodBetween -0.09,0,0, -0.09,span,0, 0.028
  drawRodBetween 0.09,0,0, 0.09,span,0, 0.028
  translate y span
  brass
  drawRodBetween -0.1,0,0, 0.1,0,0, 0.06
end

def head
  translate y 0.15
  aim 0,0,-1, ballX, ballY, ballZ
  plastic 0.85, 0.9, 0.92
  drawRodBetween 0,0,0.05, 0,0,-0.15, 0.17
  translate z -0.15
  surface 32, 10 as u, v            # the shade: a bell about the z axis
    rotate z -tau*u
    translate 0.15 + 0.3*sin(v*pi/2), 0, -0.55*v^1.5
  end
  translate z -0.32
  unlit
  color 1, 0.97, 0.85
  drawSphere 0.15
  translate z -0.2
  spotLight 8, 7, 5, 14, beam*1deg
  pointLight 0.7, 0.58, 0.4, 9      # what spills round the shade
end

push
  translate 0, 3.1, 7.4
  lookAt 0, 1, 0.4
  camera 32deg
pop
sky 0.02,0.025,0.06, 0.02,0.025,0.06
ambient 0.17, 0.19, 0.3
push
  lookAt 1, -1.2, -1
  light 0.36, 0.4, 0.55             # a little moonlight
pop

# Floorboards, and a wall.
repeat 31 as board
  let across = 0.7*(board - 15)
  matte 0.55 + 0.1*hash(board), 0.4 + 0.08*hash(board), 0.28
  drawBox across - 0.34,-0.1,-4.5, across + 0.34,0,8
end
matte 0.3, 0.33, 0.45
drawBox -11,0,-4.6, 11,7,-4.5

# The ball, with a stripe to show that it rolls.
push
  translate ballX, ballY, ballZ
  rotate y ballAngle
  rotate x -tau*t
  plastic 1, 0.3, 0.25
  drawSphere 0.3
  plastic 1, 0.95, 0.85
  drawTorus 0.255, 0.06
pop

# The lamp goes round the room only while it is in the air, where it follows a parabola.
rotate y tau*(floor(t) + flight)/hops
translate lap, 2.4*flight*(1 - flight), 0
rotate y 50deg                      # half towards the ball
push
  rotate x 0.3*sin(tau*flight)      # the base flips as it flies
  plastic 0.85, 0.9, 0.92
  drawCylinder 0.45, 0.08
  translate y 0.08
  drawCone 0.42, 0.14
pop
translate y 0.15
rotate x 0.5 + 0.45*crouch
strut 0.85
rotate x -1.1 - 0.85*crouch
strut 0.85
joint "neck"
head
