# The same two transforms, in each order.
include "std/axes.mm"
include "std/shapes.mm"

repeat 2 as side
  push
    translate x 6.4*side - 3.2
    color 0.35, 0.4, 0.5
    drawGrid 4, 4
    color 1, 1, 1
    drawSphere 0.08
    push
      translate z 2.9
      label 0.08, "{}", choose(side, "rotate, then translate", "translate, then rotate")
    pop
    if side == 0
      rotate y 90deg
      translate x 2
    else
      translate x 2
      rotate y 90deg
    end
    color 1, 0.6, 0.3
    drawBox -0.25,-0.25,-0.25, 0.25,0.25,0.25
    drawAxes 1.2
  pop
end
translate 0, 12, 16
lookAt 0, 0.3, 0
camera 15deg
