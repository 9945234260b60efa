# A herd of deer. They break from a walk into a run and back, and look at you while they walk.
include "std/materials.mm"

mesh deer = "../assets/deer.glb", "culled"
texture grass = "../assets/grass.png"
param herd = 36, 1, 1000

const lap = 12                      # seconds from one run to the next
const ring = 30                     # they circle the origin, this far out
duration lap

# How much of a run it is, from 0 to 1, and the time that has so been spent walking and running.
var running = (1 - cos(tau*t/lap))/2
var ran = (t - lap/tau*sin(tau*t/lap))/2
var walked = t - ran

var strides = walked/seconds(deer, "walk") + ran/seconds(deer, "run")
var turned = (0.9*walked + 4*ran)/ring      # the clips' own speeds, so that no hoof slides

var eyeX = (ring + 6.5)*cos(turned + 0.2)
var eyeZ = -(ring + 6.5)*sin(turned + 0.2)
const eyeY = 2

func hills(px, pz) = 9*smoothstep(48, 100, length(px, pz))*(1.2 + noise(px/25, pz/25))
terrain meadow = hills, 240, 48

def animal i
  let phase = strides + hash(i)
  useRig deer
  play "walk", phase*seconds(deer, "walk")
  play "run", phase*seconds(deer, "run"), running
  moveBone "head"
    aim 0,0,-1, eyeX, eyeY, eyeZ, (1 - running)*smoothstep(0.2, 0.8, 0.5 + 0.5*sin(t + 9*hash(i, 1)))
  end
  texturedModel deer
end

push
  translate eyeX, eyeY, eyeZ
  lookAt ring*cos(turned - 0.06), 0.7, -ring*sin(turned - 0.06)
  camera 42deg
pop
push
  rotate y turned + 75deg
  rotate x -38deg
  light 1.3, 1.18, 1
pop
sky 0.25,0.5,0.9, 0.86,0.9,0.92
fog 0.86,0.9,0.92, 190
push
  matte 1, 1, 0.85
  useTexture grass, 110
  texturedModel meadow
pop

repeat herd as i                    # in ranks of four, loosely
  push
    rotate y turned - (2.3*floor(i/4) + 1.2*hash(i, 2) - 2)/ring
    translate x ring + 1.7*(i % 4 - 1.5) + hash(i, 3) - 0.5
    color 1, 0.88 + 0.12*hash(i, 4), 0.8 + 0.2*hash(i, 4)
    animal i
  pop
end
