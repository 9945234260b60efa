# AURUA: stop the robot before it runs you over.
#
#   w a s d   move          click   fire            m   the other map
#   mouse     look          r       restart; after a win, the next level
#   arrows    move too
#
# The laser hits hardest when it has had a moment to charge. The head takes double damage, and so
# does a dazed robot: step aside as it charges, or better, lure it into a crystal. From level 2
# it sends drones after you; each one that you shoot down gives back a little health.

include "std/easing.mm"
include "std/materials.mm"
include "std/moves.mm"
include "parts/land.mm"
include "parts/particles.mm"
include "parts/robot.mm"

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
  toGround
end

def hurt victim, damage
  set victim.health = max(0, victim.health - damage)
  set victim.pain = 1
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
  if outcome == playing and count(drone) == 0
    repeat min(level - 1, 5)
      push
        moveUp 4.5
        turnLeft tau*random()
        spawn drone
      pop
    end
  end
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
      hurt other, 34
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

# It flies out for a moment, then homes in on the player.
actor drone
  body 0.6, 0

  on tick
    let prey = nearest(player)
    turnRight clamp(bearing(prey.x, prey.z), -self.age*dt, self.age*dt)
    moveForward (4.5 + 0.5*level)*dt
    set self.y = approach(self.y, height(land, self.x, self.z) + min(3, 0.25*gapTo(prey)), 5*dt)
    if outcome != playing or self.age > 10
      explode self
    end
  end

  on collide
    if is(other, player)
      hurt other, 10
      explode self
    end
  end

  on draw
    drawDrone self.age
  end
end

def explode thing
  sparks 12
  despawn thing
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

def toEye who
  at who
  moveUp select(outcome == lost, 1.7 - 1.2*easeOutBounce(1 - who.pain), 1.7)
  lookUp who.pitch
end

def toMuzzle
  translate 0.3, -0.24, -1
end

# It stands where the shot landed, and is drawn from wherever the gun is now.
actor beam shooter, power
  on tick
    expireAfter 0.12
  end

  on draw
    color 0.5, 1, 0.7
    drawSprite 1 + power
    toEye shooter
    toMuzzle
    lookAt self.x, self.y, self.z
    let extent = length(self.x - here.x, self.y - here.y, self.z - here.z)
    material 0, 1, 2
    color 0.85, 1, 0.9, 0.99 - 3*self.age           # see-through, so it stops no later shot
    drawRod 0,0,-extent, 0.005 + 0.008*power
    color 0, 1, 0.45, 0.6 - 4*self.age
    drawRod 0,0,-extent, 0.012 + 0.02*power
  end
end

def fire power
  set shots = shots + 1
  push
    toEye self
    let target = pick()
    let extent = pickDistance(range)
    push
      moveForward extent
      let endX = here.x
      let endY = here.y
      let endZ = here.z
      spawn beam self, power
      if is(target, robot) and outcome == playing
        wound target, power
      else if is(target, drone)
        explode target
        set hits = hits + 1
        set self.health = min(100, self.health + 4)
      end
    pop

    toMuzzle
    lookAt endX, endY, endZ
    repeat 30 as i                                  # the smoke is closer together near the eye
      let along = extent*((i + random())/30)^2
      push
        moveForward along
        spawn puff 0.06 + 0.018*along, 0.6 + 0.6*random()
      pop
    end
  pop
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
      let forward = (key("w") or key("up")) - (key("s") or key("down"))
      let sideways = (key("d") or key("right")) - (key("a") or key("left"))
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

    toEye self
    rotate z 0.1*pain*sin(20*pain)
    camera
    if health > 0
      toMuzzle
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
      toGround
      spawn crystal 0.9 + 0.4*random()
    pop
  end
  push
    moveBack 11
    toGround
    spawn player
  pop
  moveForward 11
  toGround
  turnLeft 180deg
  spawn robot
end

on tick
  if pressed("m")
    switchLand
  end
  if pressed("r")
    if outcome == won
      set level = level + 1
      switchLand
    end
    restart
  end
end

drawLand

def healthBar py, name, health, red, green, blue
  color 0, 0, 0, 0.5
  drawRect 0.5, py, 0.62, 0.04
  color red, green, blue
  drawRect 0.5, py, 0.0062*health, 0.04
  color 1, 1, 1
  text 0.5, py, 0.034, "{} health {}", name, health
end

def banner headline, advice
  color 0, 0, 0, 0.45
  drawRect 0.5, 0.17, 4, 0.22
  color 1, 1, 1
  text 0.5, 0.16, 0.13, headline
  text 0.5, 0.3, 0.045, advice
end

each player as you
  healthBar 0.935, "Your", you.health, 0.1, 0.65, 0.45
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

color 0, 0, 0, 0.3
drawRect 0.5, 1, 4, 0.045
color 1, 1, 1
text 0.02, 0.935, 0.04, "Level {}", level
text 0.98, 0.935, 0.04, "Hits {} of {}", hits, shots
text 0.5, 0.992, 0.03, "w a s d or arrows: move    mouse: look    click: fire    m: map    r: restart"
if outcome == won
  banner "You win!", "Press r for the next level"
else if outcome == lost
  banner "You lose", "Press r to try again"
end
