# A herd of deer. They break from a walk into a run and back, and look at you while they walk.
include "std/materials.mm"

mesh deer = "../assets/deer.glb", "culled"
texture grass = "../assets/grass.png"
param herd = 36, 1, 1000
param trees = 120, 0, 600

const lap = 12                      # seconds from one run to the next
const ring = 30                     # they circle the origin, this far out
duration lap

# `running` goes from 0, a walk, to 1, a run, and back. `ran` is its integral: the seconds so far that
# count as running. From those come the strides taken, and the angle covered round the ring.
var running = (1 - cos(tau*t/lap))/2
var ran = (t - lap/tau*sin(tau*t/lap))/2
var walked = t - ran

var strides = walked/seconds(deer, "walk") + ran/seconds(deer, "run")
var turned = (0.9*walked + 4*ran)/ring      # the clips' own speeds, so that no hoof slides

# The camera keeps a little ahead of them, outside the ring.
var eyeX = (ring + 5.6)*cos(turned + 0.19)
var eyeZ = -(ring + 5.6)*sin(turned + 0.19)
const eyeY = 1.7

func hills(px, pz) = 9*smoothstep(48, 100, length(px, pz))*(1.2 + noise(px/25, pz/25))
terrain meadow = hills, 240, 48

def animal i
  let phase = strides + hash(i)
  useRig deer
  play "walk", phase*seconds(deer, "walk")
  play "run", phase*seconds(deer, "run"), running
  let curious = smoothstep(-0.6, 0.6, sin(t + 9*hash(i, 1)))      # each in its own time
  moveBone "head"
    aim 0,0,-1, eyeX, eyeY, eyeZ, curious*(1 - running)
  end
  texturedModel deer
end

def fir shade
  matte 0.4, 0.28, 0.18
  drawCylinder 0.16, 1
  matte 0.14 + 0.12*shade, 0.38 + 0.14*shade, 0.2
  repeat 3
    translate y 0.9
    drawCone 1.3, 2
    scale 0.8
  end
end

push
  translate eyeX, eyeY, eyeZ
  lookAt ring*cos(turned - 0.06), 1, -ring*sin(turned - 0.06)
  camera 39deg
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

repeat trees as i                   # inside the ring and outside it, but never in the way
  push
    rotate y tau*i/trees
    translate x choose(i, 10 + 13*hash(i), 41 + 25*hash(i), 45 + 40*hash(i))
    translate y height(meadow, here.x, here.z) - 0.1
    scale 0.8 + 0.7*hash(i, 1)
    fir hash(i, 2)
  pop
end

repeat herd as i                    # in ranks of four, loosely
  push
    rotate y turned - (2.3*floor(i/4) + 1.2*hash(i, 2) - 2)/ring
    translate x ring + 1.7*(i % 4 - 1.5) + hash(i, 3) - 0.5
    color 1, 0.88 + 0.12*hash(i, 4), 0.8 + 0.2*hash(i, 4)
    animal i
  pop
end
