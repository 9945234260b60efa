# Six spinning coins, any of which can be your camera.
#
#   c                the next coin; after the last, the opening view
#   v                see your coin from behind
#   arrows           move and turn; with Ctrl, rise and slide; with Alt, look and twist

include "std/camera.mm"
include "std/easing.mm"
include "std/flying.mm"
include "std/materials.mm"

texture starFace = "../assets/coin-star.png"
texture sunFace = "../assets/coin-sun.png"
texture moonFace = "../assets/coin-moon.png"
texture flowerFace = "../assets/coin-flower.png"
texture crownFace = "../assets/coin-crown.png"
texture spiralFace = "../assets/coin-spiral.png"
texture milling = "../assets/coin-edge.png"
texture tiles = "../assets/tiles.png"
texture clouds = "../assets/clouds.png"

const coins = 6
const flyingSpeed = 6
const turnRate = 80deg

state driven = 0                    # the number of the coin that is the camera, or 0
state chasing = 0

# It spins `rate` radians a second about the axis (ax, ay, az) of its own frame.
actor coin number, size, picture, ax, ay, az, rate
  state rolled = 0                  # how far it has rolled about its axle, in radians
  state wiggle = 0

  on tick
    let moving = select(number == driven, movingForward - movingBack, 0)
    set rolled = rolled + moving*flyingSpeed*dt/size
    set wiggle = approach(wiggle, abs(moving), 3*dt)
    if number == driven
      fly flyingSpeed, turnRate
    else
      rotate ax, ay, az, rate*dt
    end
  end

  on draw
    if number == driven and not chasing
      camera
    else
      if number == driven
        chaseCamera 4*size, 25deg, 15deg
      end
      rotate z 0.16*wiggle*sin(9*t)
      rotate x -rolled
      scale size
      material 0.25, 0.5, 0.3
      coin picture, milling
    end
  end
end

# The plinths stand in an arc, and the middle ones are the tallest.
func plinthHeight(number) = 2.4 - 0.65*abs(number - (coins + 1)/2)

def toPlinth number
  translate z 6
  rotate y 17deg*((coins + 1)/2 - number)
  translate z -10
end

def mint number, size, picture, ax, ay, az, rate
  push
    toPlinth number
    translate y plinthHeight(number) + 1.25*size
    rotate y 110deg
    spawn coin number, size, picture, ax, ay, az, rate
  pop
end

on start
  mint 1, 0.9, moonFace,   1,0,0,  1.6          # rolls like a wheel
  mint 2, 1.1, flowerFace, 3,1,0,  2.4          # wobbles
  mint 3, 1.5, sunFace,    0,1,0,  0.9          # twirls
  mint 4, 1.3, starFace,   0,0,1,  1.3          # flips
  mint 5, 1.0, crownFace,  1,1,1, -1.8          # tumbles
  mint 6, 0.8, spiralFace, 0,1,0, -3.5          # whirls the other way
end

on tick
  if pressed("c")
    set driven = (driven + 1) % (coins + 1)
  end
  if pressed("v")
    set chasing = not chasing
  end
end

sky 0.08,0.26,0.62, 0.7,0.74,0.86, clouds
fog 0.98,0.86,0.74, 110
push
  rotate y -50deg
  rotate x -35deg
  light 1.25, 1.15, 1
pop

push                                # the opening view; a coin's camera runs later, and so wins
  translate 0, 4.5, 12
  lookAt 0, 2.9, -3
  camera 40deg
pop

push
  useTexture tiles, 75
  material 0, 1
  drawPlane 300, 300
pop

repeat coins as i
  push
    toPlinth i + 1
    matte 0.93, 0.9, 0.84
    drawCylinder 0.95, 0.16
    drawCylinder 0.65, plinthHeight(i + 1) - 0.1
    translate y plinthHeight(i + 1) - 0.1
    brass
    drawCylinder 0.8, 0.1
  pop
end

repeat 20 as i                      # a ring of columns, to fly among
  push
    rotate y tau*(i + 0.5)/20
    translate z -30
    matte 0.93, 0.9, 0.84
    drawBox -1,0,-1, 1,0.6,1
    drawCylinder 0.65, 7
    drawBox -0.9,7,-0.9, 0.9,7.4,0.9
    translate y 8.1
    gold
    drawSphere 0.7
  pop
end

color 0.05, 0.1, 0.2, 0.6
drawRect 0.5, 1, 4, 0.07
color 1, 1, 1
if driven
  text 0.015, 0.982, 0.035, "Coin {} of {}", driven, coins
  text 0.985, 0.982, 0.035,
       "arrows: move, turn    Ctrl: rise, slide    Alt: look, twist    v: view    c: next"
else
  text 0.5, 0.982, 0.035, "Press c to ride a coin"
end
