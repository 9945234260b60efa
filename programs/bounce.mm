# A few thousand balls, in a box. They float at rest in a block, sorted by colour, until a heavy
# ball arrives. Hold g for gravity. Press r to see it again, and Shift+F9 to see the octree that
# finds the collisions.

include "std/color.mm"
include "std/materials.mm"

param balls = 2197, 8, 4096         # takes effect at the next restart
duration 10

const wall = 11                     # from the middle of the box to each side
const spacing = 0.85

# A velocity along one axis: turned back if the ball has reached a wall and is still heading out.
func rebound(place, velocity, radius) = select(abs(place) > wall - radius and place*velocity > 0,
                                               -velocity, velocity)

actor ball radius, hue
  body radius, radius^3

  on tick
    accelerate 0, -9.8*key("g"), 0
    set self.vx = rebound(self.x, self.vx, radius)
    set self.vy = rebound(self.y, self.vy, radius)
    set self.vz = rebound(self.z, self.vz, radius)
  end

  on draw
    if radius > 1
      gold
    else
      hsv hue, 0.75, 1
      material 0, 0.3
    end
    drawSphere radius
  end
end

on start
  let side = ceil(round(balls)^(1/3) - 0.001)
  let middle = (side - 1)/2
  repeat round(balls) as i
    let layer = floor(i/side^2)
    push
      translate spacing*(i % side - middle), spacing*(layer - middle),
                spacing*(floor(i/side) % side - middle)
      spawn ball 0.26 + 0.12*random(), 0.95 - 0.55*layer/side
    pop
  end

  translate -8.9, 8.9, 2
  spawn ball 2, 0
  let heavy = nearest(ball)
  set heavy.vx = 14
  set heavy.vy = -13
  set heavy.vz = -3
end

on tick
  if pressed("r")
    restart
  end
end

sky 0.7,0.75,0.9, 0.2,0.23,0.34
push
  lookAt -0.1, -1, -0.35
  light 1.3, 1.25, 1.2
pop

matte 0.3, 0.33, 0.45
drawBox -wall,-wall - 0.4,-wall, wall,-wall,wall

matte 0.8, 0.85, 0.95
repeat 3                            # the twelve edges, four along each axis
  repeat 4
    drawBox wall - 0.06,wall - 0.06,-wall, wall + 0.06,wall + 0.06,wall
    rotate z 90deg
  end
  rotate 1,1,1, 120deg
end
