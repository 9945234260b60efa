# A little of everything that a program can hold. tour.mmb is this file in format 1.
include "limb.mm"
include "std/easing.mm"

const count = 5
duration 2
var swing = 0.5 * sin(2*t)
var supplied
param stride = 1.5, 0, 4

track bounce smooth loop
  0, 0
  0.5, 1
  1.5, 0
end

track steps step every 0.25
  3, 1, 4, 1, 5
end

texture tile = "tile.png"
mesh wedge = "wedge.obj"

mesh bracket
  face tile
  point 0,0,0, 0,0,1, 0,0
  point 2,0,0, 0,0,1, 1,0
  point 2,1,0
  point 1,1,0
  point 1,2,0
  point 0,2,0
end

func hill(px, pz) = 0.1*px + noise(px, pz)/4 - 2
terrain land = hill, 20, 3

state hits = 0
state reach = 0

actor ball speed
  body 0.5, 1, 0.1
  state bumps = 0
  on start
    set self.vx = speed
  end
  on tick
    if distance(self, nearest(ball)) > 50 or self.age > 9
      despawn
    end
  end
  on collide
    set bumps = bumps + is(other, ball)
    set hits = hits + 1
  end
  on draw
    joint "middle"
    color 1, select(bumps, 0, 1), 0.5
    drawSphere 0.5
  end
end

on start
  repeat 2 as i
    push
      translate 2*i - 1, 0, -5
      spawn ball 6 - 12*i
    pop
  end
end

on tick
  lookAt 0, -2, -2
  set reach = pickDistance(100) + key("w") + mouseDx + random()/100
  each ball as b
    if pressed("space")
      at b, "middle"
      spawn ball 0
    end
  end
end

sky 0.2,0.4,0.8, 0.8,0.9,1
fog 0.8,0.9,1, 60
push
  translate 0, 2, 8
  camera
  light 1, 1, 1
pop

repeat count as i
  push
    translate stride*i, bounce + steps/10, eval(swing, t - i/10)
    limb i, choose(i, 1, 2, 3)
  pop
end

texturedModel land, tile
texturedModel wedge
translate supplied, height(land, 1, 1), 0
texturedModel bracket
material 1, 0.3
coin tile, none, 5
useTexture tile, 2
drawCone 0.5, 1
drawSprite 1
text 0.5, 0, 0.05, "{} hits, {.2} away", hits, reach
drawRect 0, 1, 0.1, 0.1, tile
