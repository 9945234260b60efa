# Prints what a ray through the middle of each pixel meets: 0 for nothing, or which of red, green
# and blue that thing is painted.

const side = 64
const fov = 50deg

func hills(px, pz) = 1.2*sin(px)*cos(0.8*pz)
terrain land = hills, 14, 20

def flat red, green, blue
  color red, green, blue
  material 0, 1, 1
end

actor robot
  on draw
    flat 1, 0, 0
    repeat 2 as leg
      drawRod 2*leg - 1, -2.5, 0, 0.25
    end
    drawBox -0.7,0,-0.3, 0.7,1.4,0.3
    translate y 2
    scale -1.6, 1, 1
    rotate z 0.5
    drawSphere 0.5
  end
end

actor toy
  on draw
    flat 0, 1, 0
    drawCone 1, 2
    translate 0.5, 2.6, 0
    rotate 1,1,0, 1
    coin none
    translate -1, -1, 0
    drawCylinder 0.3, 2.5
  end
end

def eye
  translate 0.3, 3, 9
  rotate x -0.2
end

on start
  translate -1.5, 2, 0
  spawn robot
  translate 3, -2, -1
  spawn toy
end

on tick
  eye
  repeat side^2 as pixel
    push
      let right = (2*(pixel % side + 0.5)/side - 1)*tan(fov/2)
      let up = (1 - 2*(floor(pixel/side) + 0.5)/side)*tan(fov/2)
      rotate y -atan(right)
      rotate x atan(up/length(right, 1))
      print "meets {}", is(pick(), robot) + 2*is(pick(), toy) + 3*(not pick())*(pickDistance(99) < 99)
    pop
  end
end

sky 0,0,0, 0,0,0
push
  eye
  camera fov
pop
flat 0, 0, 1
texturedModel land
