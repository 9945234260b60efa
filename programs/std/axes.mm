# Shows the current matrix as three arrows, `size` long: x is red, y green and z blue.

def drawAxes size
  push
    useTexture none
    material 0, 0.6, 0.3
    repeat 3 as axis
      color choose(axis, 0.9, 0.2, 0.2), choose(axis, 0.2, 0.8, 0.4), choose(axis, 0.2, 0.2, 1)
      push
        rotate z -90deg
        drawCylinder 0.02*size, 0.8*size
        translate y 0.8*size
        drawCone 0.06*size, 0.2*size
      pop
      rotate 1,1,1, 120deg          # takes x to y, and y to z
    end
  pop
end
