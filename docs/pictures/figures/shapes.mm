# Each built-in shape, and where it stands in its axes.
include "std/axes.mm"

repeat 7 as i
  push
    translate x 2.4*(i - 3)
    push
      translate y -1.4
      label 0.085, "{}", choose(i, "drawBox", "drawSphere", "drawCylinder", "drawCone", "drawRod",
                                "drawPlane", "coin")
    pop
    rotate x 20deg
    rotate y -30deg
    drawAxes 1.3
    color 1, 0.75, 0.45
    if i == 0
      drawBox 0,0,0, 0.8,0.8,0.8
    else if i == 1
      drawSphere 0.6
    else if i == 2
      drawCylinder 0.5, 0.8
    else if i == 3
      drawCone 0.5, 0.9
    else if i == 4
      drawRod 0.7,0.8,0, 0.16
    else if i == 5
      drawPlane 1.4, 1.4
    else
      scale 0.7
      coin none
    end
  pop
end
translate 0, -0.1, 10
orthoCamera 4.5
