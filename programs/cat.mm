# Cat and Mouse: catch them all.
#
#   w s     run forwards and back        space   swipe
#   a d     turn                         mouse   look around
#   r       start again                  arrows  as w, a, s and d

include "std/camera.mm"
include "std/easing.mm"
include "std/materials.mm"
include "std/moves.mm"

texture fur = "../assets/fur.png"
texture grass = "../assets/grass.png"
texture clouds = "../assets/clouds.png"
texture mouseSkin = "../assets/mouse.png"
mesh catBody = "../assets/cat-body.obj"
mesh catHead = "../assets/cat-head.obj"
mesh catLimb = "../assets/cat-limb.obj"
mesh mouseModel = "../assets/mouse.obj"
mesh boneModel = "../assets/bone.obj"

const field = 12                    # from the middle to the fence
const mice = 8
const catSpeed = 5
const fleeSpeed = 3.4
const wanderSpeed = 1
const alarm = 4.5                   # a mouse flees from a cat that is nearer than this
const mouseRadius = 0.3
const clawRadius = 0.75             # the swipe sweeps a sphere of this size
const clawReach = 1.1               # about a point this far ahead of the cat
const swipeTime = 0.35

state caught = 0
state seconds = 0

var wag = 0.5*sin(3*t)

def stayInField margin
  set self.x = clamp(self.x, margin - field, field - margin)
  set self.z = clamp(self.z, margin - field, field - margin)
end

# ---- The cat's shape ---------------------------------------------------------------------------

# Each part lays the fur over its own frame, after its joint has turned, so the fur cannot slide.
def furry
  brass
  material 1, 0.7                   # brushed, for a coat's soft sheen
  projectTexture fur, 1.3
end

def plain red, green, blue
  useTexture none
  matte red, green, blue
end

def blob px, py, pz, rx, ry, rz
  push
    translate px, py, pz
    scale rx, ry, rz
    drawSphere 1
  pop
end

# Draws half a leg along +z, and moves to its end.
def limb name, part, extent, radius
  joint "{}{}", name, part
  furry
  push
    scale radius, radius, extent
    texturedModel catLimb
  pop
  translate z extent
end

# `fold` is 1 for a leg whose middle joint points back, and -1 for one where it points forward.
def leg name, px, pz, fold, phase, effort, swipe
  let raise = sin(pi*swipe)
  let swing = 0.75*effort*sin(phase)
  let tuck = effort*max(0, cos(phase))              # it folds on its way forward
  push
    translate px, -0.06, pz
    rotate y raise*(0.5 - 2.6*swipe)                # out to the side, then across
    rotate x 90deg + swing + 1.7*raise + 0.55*tuck - 0.25*fold
    limb name, "Upper", 0.3, select(fold > 0, 0.1, 0.125)
    rotate x 0.5*fold - 1.2*tuck
    limb name, "Lower", 0.28, 0.072
    rotate x -90deg - 0.25*fold
    plain 1, 0.96, 0.88
    blob 0,0,-0.035, 0.082,0.062,0.11
  pop
end

def tail effort
  push
    translate 0, 0.1, 0.52
    rotate x 0.2*effort - 0.8
    rotate y wag
    joint "tailBase"
    furry
    drawRod 0,0,0.42, 0.056

    translate z 0.42
    rotate x 0.1*effort - 0.65
    rotate y 1.4*eval(wag, t - 0.3)
    joint "tailTip"
    furry
    drawRod 0,0,0.34, 0.056
    plain 1, 0.96, 0.88
    blob 0,0,0.36, 0.061,0.061,0.1
  pop
end

# The right half of the face, or with `side` -1 its mirror image.
def cheek side
  push
    scale x side
    push
      translate 0.14, 0.13, 0.02
      rotate z -0.4
      scale z 0.7
      drawCone 0.135, 0.25                          # ear
      translate 0, 0.02, -0.05
      plain 1, 0.62, 0.62
      drawCone 0.085, 0.19
    pop
    plain 0.8, 0.92, 0.4
    blob 0.105,0.04,-0.185, 0.062,0.06,0.04
    blackRubber
    blob 0.108,0.04,-0.204, 0.036,0.05,0.028        # eye
    plain 1, 0.96, 0.88
    blob 0.095,0.06,-0.226, 0.011,0.011,0.008
    blob 0.05,-0.075,-0.205, 0.075,0.058,0.06       # muzzle
    translate 0.08, -0.07, -0.24
    repeat 3 as whisker
      drawRod 0.28, 0.055*(whisker - 1), 0.03, 0.004
    end
  pop
end

def head
  joint "head"
  furry
  texturedModel catHead
  cheek 1
  cheek -1
  plain 0.95, 0.45, 0.5
  blob 0,-0.03,-0.25, 0.034,0.024,0.024             # nose
end

# ---- The actors --------------------------------------------------------------------------------

actor cat
  state pace = 0                    # from -1, full speed backwards, to 1
  state gait = 0                    # the legs' phase, in radians
  state swipe = 0                   # falls from 1 to 0 during an attack
  state around = 25deg              # where the camera is
  state above = 16deg

  on tick
    set pace = approach(pace, (key("w") or key("up")) - (key("s") or key("down")), 5*dt)
    set gait = gait + 16*pace*dt
    turnLeft 2.8*dt*((key("a") or key("left")) - (key("d") or key("right")))
    moveForward catSpeed*pace*dt
    stayInField 1.1

    set around = around - 0.005*mouseDx
    set above = clamp(above + 0.005*mouseDy, 2deg, 80deg)

    set swipe = select(pressed("space"), 1, max(0, swipe - dt/swipeTime))
    if swipe > 0.3
      push
        moveForward clawReach
        each mouse as prey
          if prey.alive and length(prey.x - here.x, prey.z - here.z) < clawRadius + mouseRadius
            set prey.alive = 0
            set caught = caught + 1
          end
        end
      pop
    end
  end

  on draw
    let effort = abs(pace)
    let strike = sin(pi*swipe)
    translate y 0.69
    chaseCamera 3.6, around, above

    translate y 0.035*effort*(cos(2*gait) - 1)
    rotate x 0.05*effort*sin(gait)
    joint "body"
    furry
    texturedModel catBody
    plain 1, 0.96, 0.88
    blob 0,0.02,-0.44, 0.15,0.215,0.145                       # bib

    leg "frontLeft", -0.14, -0.3, 1, gait, effort, 0          # a trot: opposite corners together
    leg "frontRight", 0.14, -0.3, 1, gait + pi, effort, swipe
    leg "backLeft", -0.15, 0.36, -1, gait + pi, effort, 0
    leg "backRight", 0.15, 0.36, -1, gait, effort, 0
    tail effort

    translate 0, 0.06, -0.36
    rotate y 0.5*(1 - effort)*noise(0.6*t)                    # at rest, it looks about
    rotate x -0.2*effort - 0.7*strike + 0.04*sin(2*t)
    translate 0, 0.22, -0.2
    rotate x 0.2*effort + 0.3*strike
    head
  end
end

actor mouse whim                    # `whim` gives each one its own way of wandering
  body mouseRadius, 0
  state alive = 1
  state scurry = 0

  on tick
    if alive
      let hunter = nearest(cat)
      let fleeing = distance(self, hunter) < alarm
      if fleeing
        lookAt 2*self.x - hunter.x, 0, 2*self.z - hunter.z
      else if max(abs(self.x), abs(self.z)) > field - 2 and self.x*ahead.x + self.z*ahead.z > 0
        turnLeft 4*dt                                         # away from the fence
      else
        turnLeft 4*dt*noise(t, whim)
      end
      let step = dt*select(fleeing, fleeSpeed, wanderSpeed)
      moveForward step
      stayInField 0.7
      set scurry = scurry + 9*step
    end
  end

  on draw
    if alive
      translate y 0.04*abs(sin(scurry))
      rotate y 0.12*sin(scurry)
      matte 0.8, 0.8, 0.8
      texturedModel mouseModel, mouseSkin
    else
      matte 1, 0.98, 0.9
      texturedModel boneModel
    end
  end
end

on start
  set caught = 0
  set seconds = 0
  spawn cat
  repeat mice as i
    push
      turnLeft tau*i/mice
      moveForward 5 + 4*random()
      turnLeft tau*random()
      spawn mouse 100*random()
    pop
  end
end

on tick
  if caught < mice
    set seconds = seconds + dt
  end
  if pressed("r")
    restart
  end
end

# ---- The garden --------------------------------------------------------------------------------

def fence
  translate -field, 0, -field
  matte 0.97, 0.95, 0.9
  drawBox 0,0.25,-0.03, 2*field,0.37,0.03
  drawBox 0,0.62,-0.03, 2*field,0.74,0.03
  repeat field as post
    drawBox 2*post - 0.08,0,-0.08, 2*post + 0.08,0.95,0.08
  end
end

def tree size
  scale size
  matte 0.42, 0.3, 0.2
  drawCylinder 0.22, 1
  matte 0.1 + 0.08*size, 0.45, 0.24
  repeat 3 as tier
    translate y 0.9 - 0.1*tier
    drawCone 1.5 - 0.35*tier, 1.9 - 0.2*tier
  end
end

# A mesh is built once, when assembling, so three hundred flowers cost one draw.
mesh daisies
  repeat 300 as i
    push
      translate 1.5*field*(2*hash(i, 3) - 1), 0.03, 1.5*field*(2*hash(i, 4) - 1)
      scale 0.05 + 0.05*hash(i, 5)
      repeat 5
        rotate y 72deg
        face
        point 0, 0, 0.15
        point -0.4, 0.4, 0.9
        point 0.4, 0.4, 0.9
      end
    pop
  end
end

sky 0.22,0.48,0.9, 0.72,0.86,0.98, clouds
fog 0.84,0.92,0.98, 120
push
  rotate y 70deg
  rotate x -50deg
  light 1.15, 1.1, 1
pop

push
  matte 1, 1, 0.92
  texturedModel daisies
  useTexture grass, 90
  drawPlane 240, 240
pop

repeat 4 as side
  push
    turnLeft 90deg*side
    fence
  pop
end

repeat 30 as i
  push
    turnLeft tau*(i + hash(i))/30
    moveForward 21 + 24*hash(i, 1)
    tree 1.2 + hash(i, 2)
  pop
end

color 0, 0.1, 0.05, 0.4
drawRect 0.5, 0, 4, 0.08
color 1, 1, 1
text 0.02, 0.016, 0.05, "Mice caught: {} of {}", caught, mice
text 0.98, 0.016, 0.05, "{} s", floor(seconds)
text 0.5, 0.97, 0.035, "w a s d or arrows: run    space: swipe    mouse: look    r: restart"
if caught == mice
  color 0, 0.1, 0.05, 0.55
  drawRect 0.5, 0.19, 0.95, 0.14
  color 1, 0.88, 0.3
  text 0.5, 0.2, 0.1, "All mice caught!"
end
