# A double pendulum, with a fading trail. Its motion has no formula, so it is state, and each tick
# moves it on. An array remembers the angles, and one def both draws the arms and traces the trail.
# Press r to let it go again.

include "std/color.mm"
include "std/materials.mm"

param release = 125, 0, 180         # degrees from straight down; takes effect at the next r
duration 20

const gravity = 6
const steps = 300                   # small steps in a tick keep its energy steady
const memory = 480                  # ticks

state upper = 0                     # each arm's angle from straight down
state lower = 0
state upperRate = 0                 # how fast each angle changes
state lowerRate = 0

# The angles of past ticks. `newest` moves on an element a tick, and goes round to replace the oldest.
state pastUpper[memory] = 0
state pastLower[memory] = 0
state newest = 0

on start
  set upper = release*1deg
  set lower = upper + 0.6
  set upperRate = 0
  set lowerRate = 0
  repeat memory as i
    set pastUpper[i] = upper
    set pastLower[i] = lower
  end
end

on tick
  # Lagrange's equations, for equal weights on two arms of length 1.
  repeat steps
    let gap = upper - lower
    let upperPull = -lowerRate^2*sin(gap) - 2*gravity*sin(upper)
    let lowerPull = upperRate^2*sin(gap) - gravity*sin(lower)
    let share = dt/steps/(2 - cos(gap)^2)
    set upperRate = upperRate + share*(upperPull - cos(gap)*lowerPull)
    set lowerRate = lowerRate + share*(2*lowerPull - cos(gap)*upperPull)
    set upper = upper + upperRate*dt/steps
    set lower = lower + lowerRate*dt/steps
  end

  set newest = (newest + 1) % memory
  set pastUpper[newest] = upper
  set pastLower[newest] = lower
  if pressed("r")
    restart
  end
end

def arm
  plastic 0.75, 0.78, 0.85
  drawRod 0,-1,0, 0.022
  translate y -1
  glowing 1, 0.8, 0.35
  drawSphere 0.11
end

def pendulum ticksAgo
  let then = (newest - ticksAgo) % memory
  rotate z pastUpper[then]
  arm
  rotate z pastLower[then] - pastUpper[then]
  arm
  joint "tip"
end

push
  translate 0, -0.25, 7.6
  camera 32deg
pop
sky 0.1,0.11,0.2, 0.04,0.05,0.1
plastic 0.75, 0.78, 0.85
drawSphere 0.07

# The trail: `age` goes from 0, now, to 1, the oldest tick that is remembered.
unlit
curve memory - 1, 0.03, "tip" as age
  pendulum round(age*(memory - 1))
  hsva 0.12 - 0.6*age, 0.8, 1, (1 - age)^1.5
end
pendulum 0
