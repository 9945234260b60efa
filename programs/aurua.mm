# AURUA: stop the robot before it runs you over.
#
#   w a s d   move          click   fire            m   the other map
#   mouse     look          r       restart; after a win, the next level
#
# The laser hits hardest when it has had a moment to charge. The head takes double damage, and so
# does a dazed robot: step aside as it charges, or better, lure it into a crystal.

include "std/easing.mm"
include "std/materials.mm"
include "std/moves.mm"
include "parts/robot.mm"

# ---- The land ----------------------------------------------------------------------------------

const landSeed = 7                  # shapes both maps
const arena = 36                    # how far from the middle anyone may go

func bumps(px, pz, size) = noise(px/size, pz/size, landSeed)
func rim(px, pz) = smoothstep(30, 60, abs(px)) + smoothstep(30, 60, abs(pz))

func craterHeight(px, pz) = (2.6*bumps(px, pz, 15) + 0.5*bumps(px, pz, 5)
                             + rim(px, pz)*(9 + 6*bumps(px, pz, 9)))
func dunesHeight(px, pz) = ((1.5*sin(px/5 + cos(pz/9 + landSeed)) + 1.2*cos(pz/6) + bumps(px, pz, 8))
                            * (1 + rim(px, pz)))

terrain crater = craterHeight, 120, 60
terrain dunes = dunesHeight, 120, 60
texture rock = "../assets/rock.png"
texture sand = "../assets/sand.png"

state land = crater
state level = 1
state hits = 0
state shots = 0

const playing = 0
const won = 1
const lost = 2
state outcome = playing

func anywhere() = arena*(2*random() - 1)
func gapTo(thing) = length(thing.x - self.x, thing.z - self.z)

# The angle from straight ahead to a point, positive to the right.
func bearing(px, pz) = atan2((pz - here.z)*ahead.x - (px - here.x)*ahead.z,
                             (px - here.x)*ahead.x + (pz - here.z)*ahead.z)

# Keeps an actor out of the crystals, on the map and on the ground.
def followGround clearance
  let obstacle = nearest(crystal)
  let shove = max(1, clearance/max(gapTo(obstacle), 0.01))
  set self.x = clamp(mix(obstacle.x, self.x, shove), -arena, arena)
  set self.z = clamp(mix(obstacle.z, self.z, shove), -arena, arena)
  set self.y = height(land, self.x, self.z)
end

actor crystal size
  on tick
    set self.y = height(land, self.x, self.z)
  end

  on draw
    color 0.3, 0.9, 0.95
    material 0.3, 0.25, 0.25
    translate y -0.5
    scale size
    repeat 4 as shard
      push
        rotate y 2.1*shard
        rotate z select(shard, 0.5, 0.06)
        scale select(shard, 0.4 + 0.08*shard, 1)
        texturedModel prism
      pop
    end
  end
end

mesh prism                          # six sides, and a point
  repeat 6
    face
    point 0.3, 0, -0.52
    point -0.3, 0, -0.52
    point -0.45, 3.6, -0.78
    point 0.45, 3.6, -0.78
    face
    point 0.45, 3.6, -0.78
    point -0.45, 3.6, -0.78
    point 0, 5, 0
    rotate y 60deg
  end
end

# ---- Particles ---------------------------------------------------------------------------------

def launch speed
  set self.vx = speed*ahead.x
  set self.vy = speed*ahead.y
  set self.vz = speed*ahead.z
end

def expireAfter life
  if self.age >= life
    despawn
  end
end

actor beam extent, power
  on tick
    expireAfter 0.12
  end

  on draw
    color 0.55, 1, 0.8, 0.95 - 6*self.age           # see-through, so it stops no later shot
    material 0, 1, 1
    drawRod 0,0,-extent, 0.012 + 0.025*power
    translate z -extent
    drawSprite 1 + power
  end
end

actor puff size, life
  on start                                          # drift off sideways, in any direction
    twistClockwise tau*random()
    lookUp 90deg
    launch 0.15 + 0.35*random()
  end

  on tick
    expireAfter life
  end

  on draw
    color 0.85, 0.88, 0.92, 1 - self.age/life
    drawSprite size*(1 + 2*self.age)
  end
end

actor spark
  on start
    turnLeft tau*random()
    lookUp 1.5*random()
    launch 3 + 6*random()
  end

  on tick
    set self.vy = self.vy - 14*dt
    expireAfter 0.6
  end

  on draw
    color 1, 0.9 - self.age, 0.3
    drawSprite 0.4 - 0.6*self.age
  end
end

def sparks number
  repeat number
    spawn spark
  end
end

# ---- The robot ---------------------------------------------------------------------------------

const pausing = 0
const walking = 1
const taunting = 2
const charging = 3
const dazed = 4
const wrecked = 5

const sight = 20                    # it notices a player who is nearer than this
const taunts = 6

func tauntText(number) = choose(number, "I SEE YOU, SOFT ONE.", "HOLD STILL. THIS IS A HUG.",
                                "YOUR WARRANTY HAS EXPIRED.", "PUSH. PUSH. POP.",
                                "PREPARE TO BE FLATTENED TO 2D.", "I HAVE NO BRAKES.")

def become mode, seconds
  set self.mode = mode
  set self.timer = seconds
end

# Sets off for a random point, which is nearer the player at each level.
def roam prey
  become walking, 10
  set self.goalX = mix(prey.x, anywhere(), 1/(1 + 0.4*level))
  set self.goalZ = mix(prey.z, anywhere(), 1/(1 + 0.4*level))
end

def headFor px, pz, turnRate, speed
  turnRight clamp(bearing(px, pz), -turnRate*dt, turnRate*dt)
  moveForward speed*dt
  set self.gait = self.gait + 3*sqrt(speed)*dt
end

def think prey
  let done = self.timer <= 0
  let alert = outcome == playing and self.rest <= 0 and distance(self, prey) < sight

  if self.mode <= walking and alert
    become taunting, 0.6 + 1/level
    set self.taunt = floor(taunts*random())
  else if self.mode == pausing
    if done
      roam prey
    end
  else if self.mode == walking
    headFor self.goalX, self.goalZ, 3, 4 + 0.4*level
    if done or length(self.goalX - self.x, self.goalZ - self.z) < 3
      become pausing, select(random() < 0.5, 1 + random(), 0)
    end
  else if self.mode == taunting
    headFor prey.x, prey.z, 6, 0
    if done
      become charging, 0.7 + distance(self, prey)/(11 + level)
    end
  else if self.mode == charging
    headFor prey.x, prey.z, 0.4 + 0.1*level, 11 + level
    if gapTo(nearest(crystal)) < 2.2
      become dazed, 3.5
      sparks 20
    else if done
      become dazed, 1
    end
  else if self.mode == dazed and done
    roam prey
    set self.rest = 3/level
  end
end

actor robot
  body 1.5, 0
  state health = 100
  state mode = pausing
  state timer = 2                   # seconds left in this mode
  state rest = 0                    # seconds until it will charge again
  state goalX = 0
  state goalZ = 0
  state taunt = 0
  state gait = 0                    # these five pose the figure, and ease from mode to mode
  state effort = 0
  state lean = 0
  state cheer = 0
  state slump = 0
  state flinch = 0                  # 1 when it is hit, then fading

  on tick
    set timer = timer - dt
    set rest = rest - dt
    think nearest(player)
    followGround 2

    set effort = approach(effort, choose(mode, 0, 0.7, 0, 1.3, 0, 0), 5*dt)
    set lean = approach(lean, mode == charging, 4*dt)
    set cheer = approach(cheer, mode == taunting or outcome == lost, 4*dt)
    set slump = approach(slump, choose(mode, 0, 0, 0, 0, 0.45, 1.1), 2*dt)
    set flinch = approach(flinch, 0, 5*dt)

    if health < 35 and random() < 0.1               # it smoulders
      push
        moveUp 3 - slump
        lookUp 90deg
        spawn puff 0.7, 1.5
      pop
    end
  end

  on collide
    if is(other, player) and mode == charging
      set other.health = max(0, other.health - 34)
      set other.pain = 1
      set other.vx = 30*ahead.x
      set other.vz = 30*ahead.z
      become pausing, 1
      set rest = 1 + 3/level
    end
  end

  on draw
    rotate x 0.1*flinch
    rotate z 0.08*(mode == dazed)*sin(7*t)
    drawRobot gait, effort, lean, cheer, slump, choose(mode, 0.5, 0.5, 0.08, 0, 0.3, 0.7)
  end
end

# Damages the robot, at the point where the current matrix is.
def wound target, power
  let hitX = here.x
  let hitY = here.y
  let hitZ = here.z
  push
    at target, "head"
    let headshot = length(hitX - here.x, hitY - here.y, hitZ - here.z) < 0.6
  pop
  let bonus = (1 + headshot)*(1 + (target.mode == dazed))
  set target.health = max(0, target.health - ceil(20*power*bonus/(3 + level)))
  set target.flinch = 1
  set hits = hits + 1
  sparks 5*bonus
  if target.health == 0
    set target.mode = wrecked
    set outcome = won
    sparks 60
  end
end

# ---- The player --------------------------------------------------------------------------------

const range = 90

def toEye
  moveUp select(outcome == lost, 1.7 - 1.2*easeOutBounce(1 - self.pain), 1.7)
  lookUp self.pitch
end

def toMuzzle
  translate 0.26, -0.22, -1
end

def fire power
  set shots = shots + 1
  push
    toEye
    let target = pick()
    let extent = pickDistance(range)
    push
      moveForward extent
      let endX = here.x
      let endY = here.y
      let endZ = here.z
      if is(target, robot) and outcome == playing
        wound target, power
      end
    pop

    toMuzzle
    lookAt endX, endY, endZ
    spawn beam length(endX - here.x, endY - here.y, endZ - here.z), power
    repeat 20 as i                                  # the smoke is closer together near the eye
      let along = extent*((i + random())/20)^2
      push
        moveForward along
        spawn puff 0.06 + 0.018*along, 0.6 + 0.6*random()
      pop
    end
  pop
end

def drawGun charge
  toMuzzle
  translate z 0.12*(1 - charge)^3                   # recoil
  robotFrame
  drawBox -0.045,-0.06,0.2, 0.045,0.035,0.7
  drawRod 0,0,0.3, 0.02
  robotArmour
  drawBox -0.055,-0.02,0.36, 0.055,0.05,0.7
  rotate x 90deg
  repeat 3 as ring
    translate y 0.045
    glowing 0.15, select(charge > (2.9 - ring)/3, 1, 0.3), 0.6
    drawCylinder 0.042, 0.018
  end
end

actor player
  body 0.5, 0, 5                    # the drag ends a knock-back
  state health = 100
  state pitch = 0
  state charge = 1
  state pain = 0

  on tick
    turnRight 0.0025*mouseDx
    set pitch = clamp(pitch - 0.0025*mouseDy, -85deg, 85deg)
    set charge = approach(charge, 1, dt/0.6)
    set pain = approach(pain, 0, dt)

    if health > 0
      let forward = key("w") - key("s")
      let sideways = key("d") - key("a")
      let step = 7*dt/max(1, length(forward, sideways))
      translate sideways*step, 0, -forward*step
    else
      set outcome = lost
    end
    followGround 1.5

    if health > 0 and pressed("mouse1")
      fire mix(0.3, 1, charge)
      set charge = 0
    end
  end

  on draw
    let enemy = nearest(robot)
    let angle = bearing(enemy.x, enemy.z)
    if outcome == playing and abs(angle) > 45deg    # point the way to a robot out of sight
      color 1, 0.4, 0.25
      text select(angle > 0, 0.98, 0.02), 0.5, 0.12, select(angle > 0, ">", "<")
    end
    if pain > 0
      color 1, 0.1, 0.05, 0.4*pain
      drawRect 0.5, 0.5, 4, 1
    end

    toEye
    rotate z 0.1*pain*sin(20*pain)
    camera
    if health > 0
      drawGun charge
    end
  end
end

# ---- The game ----------------------------------------------------------------------------------

on start
  set outcome = playing
  set hits = 0
  set shots = 0
  repeat 10 as i                    # two rings, which leave the middle clear
    push
      turnLeft tau*(i + 0.3 + 0.4*random())/10
      moveForward choose(i, 14, 27) + 5*random()
      translate y height(land, here.x, here.z)
      spawn crystal 0.9 + 0.4*random()
    pop
  end
  push
    translate 0, height(land, 0, 12), 12
    spawn player
  pop
  translate 0, height(land, 0, -12), -12
  turnLeft 180deg
  spawn robot
end

on tick
  if pressed("m")
    set land = select(land == crater, dunes, crater)
  end
  if pressed("r")
    set level = level + (outcome == won)
    restart
  end
end

push
  rotate y -50deg
  rotate x -28deg
  light 1, 0.86, 0.72
  identity
  material 0, 1
  if land == crater
    sky 0.13,0.1,0.36, 0.95,0.56,0.45
    fog 0.95,0.56,0.45, 190
    useTexture rock, 12
  else
    sky 0.05,0.3,0.48, 0.95,0.84,0.62
    fog 0.95,0.84,0.62, 150
    useTexture sand, 12
  end
  texturedModel land
pop

def healthBar py, name, health, red, green, blue
  color 0, 0, 0, 0.45
  drawRect 0.5, py, 0.62, 0.04
  color red, green, blue
  drawRect 0.5, py, 0.0062*health, 0.04
  color 1, 1, 1
  text 0.5, py, 0.034, "{} health {}", name, health
end

each player as you
  healthBar 0.92, "Your", you.health, 0.1, 0.65, 0.45
end

each robot as enemy
  healthBar 0.04, "Robot", enemy.health, 0.85, 0.25, 0.15
  if enemy.mode == taunting or enemy.mode == charging
    color 1, 0.85, 0.3
    text 0.5, 0.14, 0.055, tauntText(enemy.taunt)
  end
  color 1, 1 - enemy.flinch, 1 - enemy.flinch       # the crosshair flashes red on a hit
  drawRect 0.5, 0.5, 0.04, 0.003
  drawRect 0.5, 0.5, 0.003, 0.04
end

color 1, 1, 1
text 0.02, 0.04, 0.04, "Level {}", level
text 0.98, 0.04, 0.04, "Hits {} of {}", hits, shots
text 0.5, 0.985, 0.028, "w a s d: move    mouse: look    click: fire    m: map    r: restart"
if outcome == won
  text 0.5, 0.24, 0.13, "You win!"
  text 0.5, 0.36, 0.045, "Press r for level {}", level + 1
else if outcome == lost
  text 0.5, 0.24, 0.13, "You lose"
  text 0.5, 0.36, 0.045, "Press r to try again"
end
